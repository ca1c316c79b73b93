package cluster

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func packMove(m room.Move) *wire.Move { return &wire.Move{Node: uint32(m.Node), Epoch: m.Epoch} }

func unpackMove(w *wire.Move) room.Move {
	return room.Move{Node: store.Node(w.GetNode()), Epoch: w.GetEpoch()}
}

func packHandover(h reducer.Handover) *wire.Handover {
	return &wire.Handover{
		Stamp:       packStamp(h.Stamp),
		Focus:       packFocus(h.Focus),
		Automatic:   h.Automatic,
		Audience:    uint32(h.Audience),
		Seats:       wire.Each(h.Seats[:], packSeatHandover),
		Thinking:    h.Thinking,
		HoldNs:      int64(h.Hold),
		StepAgeNs:   int64(h.StepAge),
		Plan:        h.Plan,
		HintAskedAt: h.HintAskedAt,
		Chances:     h.Chances,
		Reloaded:    h.Reloaded,
		Started:     h.Started,
	}
}

func unpackHandover(w *wire.Handover) reducer.Handover {
	h := reducer.Handover{
		Place:       stage.Place{Stamp: unpackStamp(w.GetStamp()), Focus: unpackFocus(w.GetFocus()), Automatic: w.GetAutomatic()},
		Audience:    int(w.GetAudience()),
		Thinking:    w.GetThinking(),
		Hold:        time.Duration(w.GetHoldNs()),
		StepAge:     time.Duration(w.GetStepAgeNs()),
		Plan:        w.GetPlan(),
		HintAskedAt: w.GetHintAskedAt(),
		Chances:     w.GetChances(),
		Reloaded:    w.GetReloaded(),
		Started:     w.GetStarted(),
	}
	copy(h.Seats[:], wire.Each(w.GetSeats(), unpackSeatHandover))
	return h
}

func packSeatHandover(s reducer.SeatHandover) *wire.SeatHandover {
	w := &wire.SeatHandover{
		Presence:      packPresence(s.Presence),
		Connected:     s.Connected,
		Known:         s.Known,
		Overdue:       s.Overdue,
		AgeNs:         int64(s.Age),
		TimeGivenBack: s.TimeGivenBack,
		Said:          uint32(s.Said),
		SaidAgeNs:     int64(s.SaidAge),
		Phrases:       uint32(s.Phrases),
	}
	for run, seq := range s.Inputs.All {
		w.Inputs = append(w.Inputs, &stored.Sender{Run: run, Seq: seq})
	}
	return w
}

func unpackSeatHandover(w *wire.SeatHandover) reducer.SeatHandover {
	s := reducer.SeatHandover{
		Presence:      unpackPresence(w.GetPresence()),
		Connected:     w.GetConnected(),
		Known:         w.GetKnown(),
		Overdue:       w.GetOverdue(),
		Age:           time.Duration(w.GetAgeNs()),
		TimeGivenBack: w.GetTimeGivenBack(),
		Said:          stage.Phrase(w.GetSaid()),
		SaidAge:       time.Duration(w.GetSaidAgeNs()),
		Phrases:       int(w.GetPhrases()),
	}
	for _, input := range w.GetInputs() {
		s.Inputs.Note(input.GetRun(), input.GetSeq())
	}
	return s
}
