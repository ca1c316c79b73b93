package release1

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/stored"
)

type focus struct {
	Count  uint32
	Cursor string
	InHand string
	Via    string
	Option int64
}

func oldFocus(w *wire.Focus) focus {
	return focus{
		Count: w.GetCount(), Cursor: w.GetCursor(), InHand: w.GetInHand(), Via: w.GetVia(), Option: w.GetOption(),
	}
}

func (f focus) current() *wire.Focus {
	return &wire.Focus{Count: f.Count, Cursor: f.Cursor, InHand: f.InHand, Via: f.Via, Option: f.Option}
}

type revision struct {
	Position uint32
	Epoch    uint32
	Focus    uint32
}

func oldRevision(w *pb.Revision) revision {
	return revision{Position: w.GetPosition(), Epoch: w.GetEpoch(), Focus: w.GetFocus()}
}

func (r revision) current() *pb.Revision {
	return &pb.Revision{Position: r.Position, Epoch: r.Epoch, Focus: r.Focus}
}

type stamp struct {
	revision
	MeaningAt uint32
	LoadedAt  uint32
	AutoAt    uint32
	Context   uint32
}

func oldStamp(w *wire.Stamp) stamp {
	return stamp{
		revision: oldRevision(w.GetRevision()), MeaningAt: w.GetMeaningAt(), LoadedAt: w.GetLoadedAt(), AutoAt: w.GetAutoAt(),
		Context: w.GetContext(),
	}
}

func (s stamp) current() *wire.Stamp {
	return &wire.Stamp{
		Revision: s.revision.current(), MeaningAt: s.MeaningAt, LoadedAt: s.LoadedAt, AutoAt: s.AutoAt, Context: s.Context,
	}
}

type summary struct {
	Setup    *stored.Setup
	White    *stored.Occupant
	Black    *stored.Occupant
	ID       string
	Code     string
	Audience uint32
	Turn     uint32
	Points   uint32
	Result   *pb.Result
	EndedAt  time.Time
}

func oldSummary(w *wire.Summary) summary {
	return summary{
		EndedAt: w.GetEndedAt().AsTime(), Setup: w.GetSetup(), White: w.GetWhite(), Black: w.GetBlack(), ID: w.GetId(),
		Code: w.GetCode(), Audience: w.GetAudience(), Turn: w.GetTurn(), Points: w.GetPoints(), Result: w.GetResult(),
	}
}

func (s summary) current() *wire.Summary {
	return &wire.Summary{
		EndedAt: timestamppb.New(s.EndedAt), Setup: s.Setup, White: s.White, Black: s.Black, Id: s.ID, Code: s.Code,
		Audience: s.Audience, Turn: s.Turn, Points: s.Points, Result: s.Result,
	}
}

type scene struct {
	summary
	Stamp       stamp
	Encoded     []byte
	Seats       [2]seat
	Awaited     pb.Side
	Advancer    pb.Side
	Rematch     bool
	Settled     *stored.Settled
	Choices     []*pb.Choice
	Steering    []*pb.Choice
	Options     []string
	CanBack     bool
	AutoPending bool
	Flipped     bool
	Hint        *pb.Text
	Study       *study
}

func oldScene(w *wire.Scene) *scene {
	if w == nil {
		return nil
	}
	return &scene{
		summary: oldSummary(w.GetSummary()), Seats: [2]seat{oldSeat(w.GetWhite()), oldSeat(w.GetBlack())},
		Stamp: oldStamp(w.GetStamp()), Encoded: w.GetView(), Awaited: w.GetAwaited(), Advancer: w.GetAdvancer(),
		Rematch: w.GetAftermath().GetRematch(), Settled: w.GetAftermath().GetSettled(), Choices: w.GetChoosing().GetChoices(),
		Steering: w.GetChoosing().GetSteering(), Options: w.GetChoosing().GetOptions(), CanBack: w.GetChoosing().GetCanBack(),
		AutoPending: w.GetChoosing().GetAutoPending(), Flipped: w.GetChoosing().GetFlipped(), Hint: w.GetChoosing().GetHint(),
		Study: oldStudy(w.GetStudy()),
	}
}

func (s *scene) current(age int64) *wire.Scene {
	if s == nil {
		return nil
	}
	return &wire.Scene{
		Summary: s.summary.current(), AgeNs: age, White: s.Seats[0].current(), Black: s.Seats[1].current(), Stamp: s.Stamp.current(),
		View: s.Encoded, Awaited: s.Awaited, Advancer: s.Advancer, Study: s.Study.current(),
		Aftermath: &wire.Aftermath{Rematch: s.Rematch, Settled: s.Settled},
		Choosing: &wire.Choosing{
			Choices: s.Choices, Steering: s.Steering, Options: s.Options, CanBack: s.CanBack, AutoPending: s.AutoPending,
			Flipped: s.Flipped, Hint: s.Hint,
		},
	}
}

type seat struct {
	Device    string
	Offers    []pb.OfferKind
	Declined  pb.OfferKind
	Claim     bool
	Rolled    bool
	WantsSeed bool
	MayHint   bool
}

func oldSeat(w *wire.Seat) seat {
	return seat{
		Device: w.GetPlayer(), Offers: w.GetOffers(), Declined: w.GetDeclined(), Claim: w.GetClaim(), Rolled: w.GetRolled(),
		WantsSeed: w.GetWantsSeed(), MayHint: w.GetMayHint(),
	}
}

func (s seat) current() *wire.Seat {
	return &wire.Seat{
		Player: s.Device, Offers: s.Offers, Declined: s.Declined, Claim: s.Claim, Rolled: s.Rolled, WantsSeed: s.WantsSeed,
		MayHint: s.MayHint,
	}
}

type study struct {
	Subject  pb.Side
	Moment   uint32
	Playing  bool
	Verdict  uint32
	Feedback *feedback
	Turns    []turnNote
	Analysed bool
}

func oldStudy(w *wire.Study) *study {
	if w == nil {
		return nil
	}
	return &study{
		Subject: w.GetSubject(), Moment: w.GetMoment(), Playing: w.GetPlaying(), Verdict: w.GetVerdict(),
		Feedback: oldFeedback(w.GetFeedback()), Turns: wire.Each(w.GetTurns(), oldTurnNote), Analysed: w.GetAnalysed(),
	}
}

func (s *study) current() *wire.Study {
	if s == nil {
		return nil
	}
	return &wire.Study{
		Subject: s.Subject, Moment: s.Moment, Playing: s.Playing, Verdict: s.Verdict, Feedback: s.Feedback.current(),
		Turns: wire.Each(s.Turns, turnNote.current), Analysed: s.Analysed,
	}
}

type feedback struct {
	Verdict uint32
	Guess   line
	Real    line
	Best    line
}

func oldFeedback(w *wire.Feedback) *feedback {
	if w == nil {
		return nil
	}
	return &feedback{
		Verdict: w.GetVerdict(), Guess: oldLine(w.GetGuess()), Real: oldLine(w.GetReal()), Best: oldLine(w.GetBest()),
	}
}

func (f *feedback) current() *wire.Feedback {
	if f == nil {
		return nil
	}
	return &wire.Feedback{Verdict: f.Verdict, Guess: f.Guess.current(), Real: f.Real.current(), Best: f.Best.current()}
}

type line struct {
	Actions []string
	Chance  int32
}

func oldLine(w *wire.Line) line {
	return line{Actions: w.GetActions(), Chance: w.GetChance()}
}

func (l line) current() *wire.Line {
	return &wire.Line{Actions: l.Actions, Chance: l.Chance}
}

type turnNote struct {
	Number  uint32 `cbor:"1,keyasint"`
	Dice    string `cbor:"2,keyasint"`
	Verdict uint32 `cbor:"3,keyasint"`
	Loss    int32  `cbor:"4,keyasint"`
}

func oldTurnNote(w *wire.TurnNote) turnNote {
	return turnNote{Number: w.GetNumber(), Dice: w.GetDice(), Verdict: w.GetVerdict(), Loss: w.GetLoss()}
}

func (t turnNote) current() *wire.TurnNote {
	return &wire.TurnNote{Number: t.Number, Dice: t.Dice, Verdict: t.Verdict, Loss: t.Loss}
}
