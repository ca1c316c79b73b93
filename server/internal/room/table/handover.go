package table

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
)

// Handover implements reducer.Reducer.
func (t *Table) Handover(now time.Time) reducer.Handover {
	h := reducer.Handover{
		Place: t.surface.Place(), Audience: t.painter.audience,
		Thinking: t.clocks.thinking(now), StepAge: now.Sub(t.match.steppedAt),
		Plan: t.planner.plan, HintAskedAt: t.planner.hintAskedAt,
		Chances: t.painter.chancesForSpectators(), Reloaded: t.painter.reloaded, Started: t.errands.started,
	}
	if t.clocks.held() {
		h.Hold = t.clocks.holdUntil.Sub(now)
	}
	for i := range t.match.seats {
		h.Seats[i] = t.match.seats[i].handover(now)
	}
	return h
}

// takeOver has a fresh load carry on where another node's stopped.
func (t *Table) takeOver(h reducer.Handover, now time.Time) error {
	for i := range t.match.seats {
		t.match.seats[i].Presence = h.Seats[i].Presence
	}
	t.focus.orient(true)
	if err := t.surface.GoOnFrom(h.Place); err != nil {
		return err
	}
	for i := range t.match.seats {
		t.match.seats[i].takeOver(h.Seats[i], now)
	}
	t.match.steppedAt = now.Add(-h.StepAge)
	t.planner.plan, t.planner.hintAskedAt = h.Plan, h.HintAskedAt
	t.painter.audience, t.painter.handedChances, t.painter.reloaded = h.Audience, h.Chances, h.Reloaded
	t.errands.started = h.Started

	t.clocks.since, t.clocks.holdUntil = now, time.Time{}
	if h.Hold > 0 {
		t.clocks.holdUntil = now.Add(h.Hold)
	}
	if t.clocks.timedSide() != games.Nobody {
		t.clocks.charge(time.Duration(h.Thinking.GetSpentMs()) * time.Millisecond)
	}
	return nil
}

func (s *seat) handover(now time.Time) reducer.SeatHandover {
	return reducer.SeatHandover{
		Inputs: s.inputs, Presence: s.Presence, Connected: s.connected, Known: s.known, Overdue: s.overdue, Age: now.Sub(s.since),
		TimeGivenBack: s.timeGivenBack, Said: s.speech.last, SaidAge: min(now.Sub(s.speech.at), phraseLife), Phrases: s.speech.count,
	}
}

func (s *seat) takeOver(h reducer.SeatHandover, now time.Time) {
	s.inputs, s.timeGivenBack = h.Inputs, h.TimeGivenBack
	s.speech = speech{last: h.Said, at: now.Add(-h.SaidAge), count: h.Phrases}
	s.attendance = attendance{
		Presence: h.Presence, connected: h.Connected, known: h.Known, since: now.Add(-h.Age), overdue: h.Overdue,
	}
	if h.Connected {
		s.expectedUntil = now.Add(expectedFor)
	}
}
