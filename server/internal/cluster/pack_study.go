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
		Ledger:   packLedger(s.Ledger),
		Exercise: packExercise(s.Exercise),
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
		Ledger:   unpackLedger(w.GetLedger()),
		Exercise: unpackExercise(w.GetExercise()),
	}
}

func packFeedback(f *review.Feedback) *wire.Feedback {
	if f == nil {
		return nil
	}
	return &wire.Feedback{
		Verdict:    uint32(f.Verdict),
		Guess:      packLine(f.Guess),
		Real:       packLine(f.Real),
		Best:       packLine(f.Best),
		OffersBest: f.OffersBest,
	}
}

func unpackFeedback(w *wire.Feedback) *review.Feedback {
	if w == nil {
		return nil
	}
	return &review.Feedback{
		Verdict:    review.Verdict(w.GetVerdict()),
		Guess:      unpackLine(w.GetGuess()),
		Real:       unpackLine(w.GetReal()),
		Best:       unpackLine(w.GetBest()),
		OffersBest: w.GetOffersBest(),
	}
}

func packLine(l review.Line) *wire.Line {
	return &wire.Line{
		Actions: l.Actions,
		Chance:  int32(l.Chance),
		Reason:  packReason(l.Reason),
	}
}

func unpackLine(w *wire.Line) review.Line {
	return review.Line{
		Actions: w.GetActions(),
		Chance:  int(w.GetChance()),
		Reason:  unpackReason(w.GetReason()),
	}
}

func packTurnNote(n review.TurnNote) *wire.TurnNote {
	return &wire.TurnNote{
		Number:  n.Number,
		Dice:    n.Dice,
		Verdict: uint32(n.Verdict),
		Loss:    int32(n.Loss),
		Luck:    int32(n.Luck),
	}
}

func unpackTurnNote(w *wire.TurnNote) review.TurnNote {
	return review.TurnNote{
		Number:  w.GetNumber(),
		Dice:    w.GetDice(),
		Verdict: review.Verdict(w.GetVerdict()),
		Loss:    int(w.GetLoss()),
		Luck:    int(w.GetLuck()),
	}
}

func packReason(r review.Reason) *wire.Reason {
	if r == (review.Reason{}) {
		return nil
	}
	return &wire.Reason{Fault: uint32(r.Fault), Own: int32(r.Own), Best: int32(r.Best), Piece: r.Piece, Square: r.Square}
}

func unpackReason(w *wire.Reason) review.Reason {
	return review.Reason{Fault: review.Fault(w.GetFault()), Own: int(w.GetOwn()), Best: int(w.GetBest()), Piece: w.GetPiece(), Square: w.GetSquare()}
}

func packLedger(l *review.Ledger) *wire.Ledger {
	if l == nil {
		return nil
	}
	share := func(s review.Share) *wire.Share { return &wire.Share{Luck: int32(s.Luck), Loss: int32(s.Loss)} }
	return &wire.Ledger{Chances: l.Chances, White: share(l.White), Black: share(l.Black), Dice: l.Dice, Winner: l.Winner}
}

func unpackLedger(w *wire.Ledger) *review.Ledger {
	if w == nil {
		return nil
	}
	share := func(s *wire.Share) review.Share { return review.Share{Luck: int(s.GetLuck()), Loss: int(s.GetLoss())} }
	return &review.Ledger{Chances: w.GetChances(), White: share(w.GetWhite()), Black: share(w.GetBlack()), Dice: w.GetDice(), Winner: w.GetWinner()}
}

func packExercise(e *review.Exercise) *wire.Exercise {
	if e == nil {
		return nil
	}
	return &wire.Exercise{Game: e.Game, Turn: e.Turn}
}

func unpackExercise(w *wire.Exercise) *review.Exercise {
	if w == nil {
		return nil
	}
	return &review.Exercise{Game: w.GetGame(), Turn: w.GetTurn()}
}
