package table

import (
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestDraftThatCannotBePlayedIsRefused(t *testing.T) {
	const badPosition, badClock = pb.Reason_REASON_BAD_POSITION, pb.Reason_REASON_MALFORMED
	for setup, want := range map[*stored.Setup]pb.Reason{
		{Position: "nonsense"}:                                                  badPosition,
		{Position: onlyPawn + strings.Repeat(" ", 256)}:                         badPosition,
		{Position: "8/8/8/8/8/8/8/K7 w - - 0 1"}:                                badPosition,
		{TimeControl: &pb.TimeControl{}}:                                        badClock,
		{TimeControl: &pb.TimeControl{InitialSeconds: 3*3600 + 1}}:              badClock,
		{TimeControl: &pb.TimeControl{InitialSeconds: 1, IncrementSeconds: 61}}: badClock,
	} {
		refusal, _ := text.RefusalOf(Check(nil, online(setup)))
		equal(t, setup.String(), refusal.GetReason(), want)
	}
	equal(t, "a good draft", Check(nil, online(&stored.Setup{Position: onlyPawn, TimeControl: blitz})), nil)
}

func TestDamagedLogIsRefused(t *testing.T) {
	opening := Opening(online(nil), secret, "", time.Time{})
	then := func(events ...*stored.Event) []*stored.Event { return slices.Concat(opening, events) }
	resigned := ended(white, pb.Ending_ENDING_RESIGNED)[0]
	for want, log := range map[string][]*stored.Event{
		"does not start with a game": opening[1:],
		"has format 2":               {{Kind: &stored.Event_Created{Created: &stored.Created{Format: 2}}}},
		"event 4: its kind":          then(&stored.Event{}),
		"event 4: it names no side":  then(seated(nobody, person(eve))),
		"already been created":       then(opening[0]),
		"no offer":                   then(answered(true)),
		"3 dice, not 4":              then(&stored.Event{Kind: &stored.Event_Rolled{Rolled: &stored.Rolled{Faces: []byte{1, 1, 1, 1}}}}),
		"event 5: the game is":       then(resigned, resigned),
	} {
		if _, err := Load(nil, "game", log, 1, time.Time{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
