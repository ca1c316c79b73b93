package table

import (
	"slices"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func shipped(id, position string) *stored.Setup {
	all := variants.Shipped()
	variant := all[slices.IndexFunc(all, func(v *stored.Variant) bool { return v.GetId() == id })]
	return &stored.Setup{Variant: variant, Position: position, TimeControl: blitz}
}

func TestAFlagLosesOnlyToMaterialThatCanMate(t *testing.T) {
	for _, c := range []struct {
		variant, position string
		winner            pb.Side
	}{
		{"orthodox", "4k3/8/8/8/8/8/8/Q3K3 w - -", nobody},
		{"orthodox", "4k2n/8/8/8/8/8/8/Q3K3 w - -", nobody},
		{"orthodox", "4k2n/8/8/8/8/8/8/R3K3 w - -", black},
		{"orthodox", "4k3/7p/8/8/8/8/8/Q3K3 w - -", black},
		{"capablanca", "4k5/10/10/10/10/10/10/Q3K5 w - -", nobody},
		{"capablanca", "4k4a/10/10/10/10/10/10/Q3K5 w - -", black},
		{"menagerie", "4k3/8/8/8/8/8/8/L3K3 w - -", nobody},
	} {
		t.Run(c.variant+" "+c.position, func(t *testing.T) {
			r := begin(t, online(shipped(c.variant, c.position)))
			r.play(ann, "e1e2")
			r.play(bob, "e8e7")
			r.wait(time.Hour)
			r.expectEnd(c.winner, pb.Ending_ENDING_TIMEOUT)
		})
	}
}

func TestALogThatPlayedOnWithNoMateLeftReplaysAndEndsAtTheNextMove(t *testing.T) {
	r := begin(t, online(shipped("orthodox", "4k3/8/8/8/8/1p6/8/N3K3 w - -")))
	for _, action := range []string{"a1b3", "e8e7", "e1e2"} {
		r.log = append(r.log, &stored.Event{Kind: &stored.Event_Acted{Acted: &stored.Acted{Action: action}}}, passed())
	}
	r.restart(0)
	r.expect(black, toMove)
	r.play(bob, "e7e6")
	r.expectEnd(nobody, pb.Ending_ENDING_NO_PROGRESS)
}
