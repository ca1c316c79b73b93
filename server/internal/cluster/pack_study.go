package cluster

import (
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/review"
)

func packStudy(s *review.Study) *wire.Study {
	if s == nil {
		return nil
	}
	return &wire.Study{
		Subject:  s.Subject,
		Moment:   uint32(s.Moment),
		Playing:  s.Playing,
		Verdict:  uint32(s.Verdict),
		Feedback: packFeedback(s.Feedback),
		Turns:    wire.Each(s.Turns, packTurnNote),
		Analysed: s.Analysed,
	}
}

func unpackStudy(w *wire.Study) *review.Study {
	if w == nil {
		return nil
	}
	return &review.Study{
		Subject:  w.GetSubject(),
		Moment:   review.Moment(w.GetMoment()),
		Playing:  w.GetPlaying(),
		Verdict:  review.Verdict(w.GetVerdict()),
		Feedback: unpackFeedback(w.GetFeedback()),
		Turns:    wire.Each(w.GetTurns(), unpackTurnNote),
		Analysed: w.GetAnalysed(),
	}
}

func packFeedback(f *review.Feedback) *wire.Feedback {
	if f == nil {
		return nil
	}
	return &wire.Feedback{
		Verdict: uint32(f.Verdict),
		Guess:   packLine(f.Guess),
		Real:    packLine(f.Real),
		Best:    packLine(f.Best),
	}
}

func unpackFeedback(w *wire.Feedback) *review.Feedback {
	if w == nil {
		return nil
	}
	return &review.Feedback{
		Verdict: review.Verdict(w.GetVerdict()),
		Guess:   unpackLine(w.GetGuess()),
		Real:    unpackLine(w.GetReal()),
		Best:    unpackLine(w.GetBest()),
	}
}

func packLine(l review.Line) *wire.Line {
	return &wire.Line{
		Actions: l.Actions,
		Chance:  int32(l.Chance),
	}
}

func unpackLine(w *wire.Line) review.Line {
	return review.Line{
		Actions: w.GetActions(),
		Chance:  int(w.GetChance()),
	}
}

func packTurnNote(n review.TurnNote) *wire.TurnNote {
	return &wire.TurnNote{
		Number:  n.Number,
		Dice:    n.Dice,
		Verdict: uint32(n.Verdict),
		Loss:    int32(n.Loss),
	}
}

func unpackTurnNote(w *wire.TurnNote) review.TurnNote {
	return review.TurnNote{
		Number:  w.GetNumber(),
		Dice:    w.GetDice(),
		Verdict: review.Verdict(w.GetVerdict()),
		Loss:    int(w.GetLoss()),
	}
}
