package table

import (
	"context"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// diary is a lobby that notes what it is asked.
type diary struct{ calls string }

func (d *diary) Invite(_ context.Context, game stage.Summary, _ time.Time) error {
	d.calls += "invite " + game.Invited + ";"
	return nil
}

func (d *diary) Withdraw(_ context.Context, game stage.Summary) error {
	d.calls += "withdraw " + game.Invited + ";"
	return nil
}

func (d *diary) HeedsStarts() bool { return false }

func (d *diary) Started(context.Context, stage.Summary, time.Time) error {
	d.calls += "start;"
	return nil
}

func (d *diary) Settle(context.Context, stage.Summary) (*stored.Settled, error) {
	d.calls += "settle;"
	return &stored.Settled{}, nil
}

func (d *diary) Rematch(context.Context, stage.Summary) (string, error) {
	d.calls += "rematch;"
	return "next", nil
}

// expectErrands runs those that are due, after which the table must have none left.
func (r *rig) expectErrands(want string) {
	r.Helper()
	lobby := &diary{}
	r.table.RunErrandsIn(lobby)
	equal(r, "busy before", r.table.Needs().Busy, want != "")
	for _, job := range r.table.Needs().Jobs {
		r.work(job)
	}
	equal(r, "errands", lobby.calls, want)
	equal(r, "errands left", len(r.table.Needs().Jobs), 0)
	equal(r, "busy after", r.table.Needs().Busy, false)
}

func TestResultIsSettledOnce(t *testing.T) {
	r := begin(t, online(nil))
	r.firstRound()
	r.expectErrands("")
	r.do(bob, stage.Command{Verb: stage.Resign})
	r.restart(sec)
	r.expectEnd(white, pb.Ending_ENDING_RESIGNED)
	r.expectErrands("settle;")
	r.restart(sec)
	r.expectErrands("")
}

func TestAnAbortedGameOffersNoRematch(t *testing.T) {
	r := begin(t, online(nil))
	r.do(bob, stage.Command{Verb: stage.Resign})
	equal(t, "a rematch may be offered", r.scene().Seat(white).May(stage.Rematch), false)
}

func TestOnlyAnUndisturbedTableHoldsAnAbortAgainstAPlayer(t *testing.T) {
	for _, restarted := range []bool{false, true} {
		r := begin(t, online(nil))
		if restarted {
			r.restart(2 * sec)
		}
		r.do(bob, stage.Command{Verb: stage.Resign})
		equal(t, "had a chance", r.scene().HadChance, !restarted)
	}
}

func TestAnAgreedRematchOutlivesARestart(t *testing.T) {
	r := begin(t, online(nil))
	r.roll(ann, "PPP")
	r.do(ann, stage.Command{Verb: stage.Resign})
	r.do(ann, offer(stage.Rematch))
	r.expectErrands("settle;")
	r.do(bob, accept(stage.Rematch))
	r.restart(sec)
	equal(t, "the next game at first", r.scene().Next.ID, "")
	r.expectErrands("rematch;")
	equal(t, "the next game", r.scene().Next.ID, "next")
}

func TestAnInvitationIsWithdrawnWhenAnotherTakesTheSeat(t *testing.T) {
	for joiner, want := range map[string]string{bob: "", eve: "withdraw " + bob + ";"} {
		d := invited(nil)
		d.Invited = bob
		r := begin(t, d)
		r.expectErrands("invite " + bob + ";")
		r.do(joiner, stage.Command{Verb: stage.Sit, Occupant: person(joiner)})
		r.expectErrands(want)
	}
}
