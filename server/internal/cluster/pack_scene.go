package cluster

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// packScene leaves out the table, which travels as it is already encoded.
func packScene(s *stage.Scene) *wire.Scene {
	if s == nil {
		return nil
	}
	return &wire.Scene{
		Summary:   packSummary(s.Summary),
		Stamp:     packStamp(s.Stamp),
		AgeNs:     int64(time.Since(s.At)),
		View:      s.Encoded,
		Outlook:   packOutlook(s.Outlook),
		White:     packSeat(s.Seats[0]),
		Black:     packSeat(s.Seats[1]),
		Awaited:   s.Awaited,
		Advancer:  s.Advancer,
		Choosing:  packChoosing(s.Choosing),
		Aftermath: packAftermath(s.Aftermath),
		Study:     packStudy(s.Study),
		Chances:   s.Chances,
		Spoken:    wire.Each(s.Spoken, packText),
		Delayed:   packScene(s.Delayed),
	}
}

// unpackScene returns nil for nil.
func unpackScene(w *wire.Scene) (*stage.Scene, error) {
	if w == nil {
		return nil, nil
	}
	delayed, err := unpackScene(w.GetDelayed())
	if err != nil {
		return nil, err
	}
	scene := &stage.Scene{
		Summary:   unpackSummary(w.GetSummary()),
		Stamp:     unpackStamp(w.GetStamp()),
		At:        time.Now().Add(-time.Duration(w.GetAgeNs())),
		Picture:   stage.Picture{Encoded: w.GetView(), Spoken: wire.Each(w.GetSpoken(), unpackText), Outlook: unpackOutlook(w.GetOutlook()), Chances: w.GetChances()},
		Seats:     [2]stage.SeatScene{unpackSeat(w.GetWhite()), unpackSeat(w.GetBlack())},
		Awaited:   w.GetAwaited(),
		Advancer:  w.GetAdvancer(),
		Choosing:  unpackChoosing(w.GetChoosing()),
		Aftermath: unpackAftermath(w.GetAftermath()),
		Study:     unpackStudy(w.GetStudy()),
		Delayed:   delayed,
	}
	return scene, scene.Decode()
}

func packSummary(s stage.Summary) *wire.Summary {
	return &wire.Summary{
		Id:        s.ID,
		Code:      s.Code,
		Audience:  uint32(s.Audience),
		Turn:      s.Turn,
		Points:    s.Points,
		Result:    s.Result,
		EndedAt:   timestamppb.New(s.EndedAt),
		Setup:     s.Setup,
		White:     s.White,
		Black:     s.Black,
		WatchCode: s.WatchCode,
		Invited:   s.Invited,
		Booking:   s.Booking,
		Absent:    s.Absent,
		HadChance: s.HadChance,
		Hinted:    s.Hinted,
	}
}

func unpackSummary(w *wire.Summary) stage.Summary {
	return stage.Summary{
		Draft: stage.Draft{
			Setup:     w.GetSetup(),
			White:     w.GetWhite(),
			Black:     w.GetBlack(),
			WatchCode: w.GetWatchCode(),
			Invited:   w.GetInvited(),
			Booking:   w.GetBooking(),
		},
		EndedAt:   w.GetEndedAt().AsTime(),
		ID:        w.GetId(),
		Code:      w.GetCode(),
		Audience:  int(w.GetAudience()),
		Turn:      w.GetTurn(),
		Points:    w.GetPoints(),
		Result:    w.GetResult(),
		Absent:    w.GetAbsent(),
		HadChance: w.GetHadChance(),
		Hinted:    w.GetHinted(),
	}
}

func packStamp(s stage.Stamp) *wire.Stamp {
	return &wire.Stamp{
		Revision:  packRevision(s.Revision),
		MeaningAt: s.MeaningAt,
		LoadedAt:  s.LoadedAt,
		AutoAt:    s.AutoAt,
		Context:   s.Context,
	}
}

func unpackStamp(w *wire.Stamp) stage.Stamp {
	return stage.Stamp{
		Revision:  stage.RevisionOf(w.GetRevision()),
		MeaningAt: w.GetMeaningAt(),
		LoadedAt:  w.GetLoadedAt(),
		AutoAt:    w.GetAutoAt(),
		Context:   w.GetContext(),
	}
}

func packOutlook(o *stage.Outlook) *wire.Outlook {
	if o == nil {
		return nil
	}
	return &wire.Outlook{
		WhiteChance: o.WhiteChance,
		WhiteDanger: o.Danger[0],
		BlackDanger: o.Danger[1],
	}
}

func unpackOutlook(w *wire.Outlook) *stage.Outlook {
	if w == nil {
		return nil
	}
	return &stage.Outlook{
		Danger:      [2]uint32{w.GetWhiteDanger(), w.GetBlackDanger()},
		WhiteChance: w.GetWhiteChance(),
	}
}

func packSeat(s stage.SeatScene) *wire.Seat {
	return &wire.Seat{
		Player:        s.Player,
		Offers:        s.Offers,
		Declined:      s.Declined,
		Claim:         s.Claim,
		Rolled:        s.Rolled,
		WantsSeed:     s.WantsSeed,
		MayHint:       s.MayHint,
		Said:          uint32(s.Said),
		TimeGivenBack: s.TimeGivenBack,
	}
}

func unpackSeat(w *wire.Seat) stage.SeatScene {
	return stage.SeatScene{
		Player:        w.GetPlayer(),
		Offers:        w.GetOffers(),
		Declined:      w.GetDeclined(),
		Claim:         w.GetClaim(),
		Rolled:        w.GetRolled(),
		WantsSeed:     w.GetWantsSeed(),
		MayHint:       w.GetMayHint(),
		Said:          stage.Phrase(w.GetSaid()),
		TimeGivenBack: w.GetTimeGivenBack(),
	}
}

func packChoosing(c stage.Choosing) *wire.Choosing {
	return &wire.Choosing{
		Choices:     c.Choices,
		Steering:    c.Steering,
		Options:     c.Options,
		CanBack:     c.CanBack,
		AutoPending: c.AutoPending,
		Flipped:     c.Flipped,
		Hint:        c.Hint.Wire(),
		HintWording: packText(c.Hint),
	}
}

func unpackChoosing(w *wire.Choosing) stage.Choosing {
	return stage.Choosing{
		Choices:     w.GetChoices(),
		Steering:    w.GetSteering(),
		Options:     w.GetOptions(),
		CanBack:     w.GetCanBack(),
		AutoPending: w.GetAutoPending(),
		Flipped:     w.GetFlipped(),
		Hint:        unpackText(w.GetHintWording()),
	}
}

func packAftermath(a stage.Aftermath) *wire.Aftermath {
	return &wire.Aftermath{
		Settled:    a.Settled,
		Rematch:    a.Rematch,
		Next:       packNextGame(a.Next),
		TurnedDown: a.TurnedDown,
	}
}

func unpackAftermath(w *wire.Aftermath) stage.Aftermath {
	return stage.Aftermath{
		Settled:    w.GetSettled(),
		Rematch:    w.GetRematch(),
		Next:       unpackNextGame(w.GetNext()),
		TurnedDown: w.GetTurnedDown(),
	}
}

func packNextGame(n *stage.NextGame) *wire.NextGame {
	if n == nil {
		return nil
	}
	return &wire.NextGame{
		Id:      n.ID,
		Refusal: n.Refusal,
	}
}

func unpackNextGame(w *wire.NextGame) *stage.NextGame {
	if w == nil {
		return nil
	}
	return &stage.NextGame{
		ID:      w.GetId(),
		Refusal: w.GetRefusal(),
	}
}
