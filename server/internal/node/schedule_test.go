package node_test

import (
	"errors"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// scheduleHourly adds a schedule of arenas, the first of which is in a few seconds.
func scheduleHourly(t *testing.T, s *server, id string) (first time.Time, _ error) {
	first = time.Now().Add(5 * time.Second)
	plan := tournament.Plan{ID: lobby.IDOf(id), Name: "Hourly", Format: stored.Arena, StartsAt: first, Duration: time.Minute, Public: true}
	_, err := s.Node.Tournaments().Schedules().Add(t.Context(), plan, tournament.Recurrence{Repeat: tournament.Hourly, From: first.UTC()})
	return first, err
}

// toCome returns the tournaments whose time has not come.
func toCome(t *testing.T, s *server) (heads []*stored.TournamentHead) {
	t.Helper()
	all, err := s.Node.Tournaments().All(t.Context())
	equal(t, "listing", err, nil)
	for _, head := range all {
		if head.StartsAt().After(time.Now()) {
			heads = append(heads, head)
		}
	}
	return heads
}

func expectOneToCome(t *testing.T, s *server, at time.Time) string {
	t.Helper()
	heads := toCome(t, s)
	if len(heads) != 1 || heads[0].GetStartsUnixMs() != at.UnixMilli() || heads[0].GetName() != "Hourly" || !heads[0].GetPublic() {
		t.Fatalf("want one at %v, got %v", at, heads)
	}
	return heads[0].GetId()
}

func TestAScheduleCreatesItsNextTournamentOnceThroughKills(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		first, err := scheduleHourly(t, a, "club")
		equal(t, "scheduling", err, nil)
		a.Crash()
		_, err = scheduleHourly(t, b, "club")
		equal(t, "the same request again", err, nil)
		wait(4 * time.Second)
		b.Crash() // just before the next is due
		wait(6 * time.Second)
		second := expectOneToCome(t, c, first.Add(time.Hour))
		a.Restart()
		wait(time.Second)
		equal(t, "the next, once a node has joined", expectOneToCome(t, a, first.Add(time.Hour)), second)

		a.Crash()
		c.Crash()
		wait(5 * time.Hour)
		b.Restart()
		wait(5 * time.Second)
		later := expectOneToCome(t, b, first.Add(6*time.Hour))

		equal(t, "ending it", b.Node.Tournaments().Schedules().End(t.Context(), lobby.IDOf("club")), nil)
		called, err := b.Node.Tournaments().Get(t.Context(), later)
		equal(t, "reading", err, nil)
		equal(t, "the next one's state", called.GetHead().GetState(), stored.TournamentCancelled)
		b.Crash()
		wait(2 * time.Hour)
		b.Restart()
		wait(5 * time.Second)
		equal(t, "tournaments to come", len(toCome(t, b)), 0)
	})
}

func TestCancellingOneTournamentLeavesItsSchedule(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		first, err := scheduleHourly(t, s, "club")
		equal(t, "scheduling", err, nil)
		equal(t, "cancelling", s.Node.Tournaments().Cancel(t.Context(), lobby.IDOf("club"), tournament.Operator), nil)
		wait(10 * time.Second)
		expectOneToCome(t, s, first.Add(time.Hour))
	})
}

func TestAScheduleTooManyCreatesNothing(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		for i := range tournament.MaxSchedules + 1 {
			_, err := scheduleHourly(t, s, string(rune('a'+i)))
			equal(t, "refused", errors.Is(err, tournament.ErrSchedulesFull), i == tournament.MaxSchedules)
		}
		equal(t, "tournaments", len(toCome(t, s)), tournament.MaxSchedules)
	})
}
