package session

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/seeks"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// maxMisses unanswered proposals in a row end a search, as nobody is there.
const maxMisses = 2

// search feeds ui.Opponent. It reads the queue only on news; in between it just
// redraws the times that are showing.
type search struct {
	s        *Session
	seek     *seeks.Seek
	wishes   ui.Wishes   // as the queue has them
	standing ui.Standing // as the screens have it
	misses   int
}

// search returns the running feed of the search, or nil.
func (u *supply) search() (*runningFeed, *search) {
	for _, r := range u.running {
		if f, ok := r.feeder.(*search); ok {
			return r, f
		}
	}
	return nil, nil
}

// wish passes new wishes on to the search, which shows any failure and tries again.
func (u *supply) wish(ctx context.Context, wishes ui.Wishes) {
	if r, f := u.search(); f != nil && f.wishes != wishes {
		u.session.logFailure(u.refresh(ctx, r, true))
	}
}

func (e errand) answer(ctx context.Context, answer ui.Answer) error {
	r, f := e.s.supply.search()
	if f == nil {
		return text.ErrStale
	}
	give := f.seek.Decline
	if answer.Accept {
		give = f.seek.Accept
	}
	if err := give(ctx, answer.Proposal); err != nil {
		return err
	}
	if f.misses = 0; !answer.Accept {
		f.standing.Proposal = ui.Proposal{} // the player need not be told why it has gone
	}
	e.s.logFailure(e.s.supply.refresh(ctx, r, true))
	return nil
}

func (f *search) refresh(ctx context.Context, news bool) (time.Duration, error) {
	s, on := f.s, false
	if proposal := f.standing.Proposal; proposal.ID != "" && time.Since(proposal.Deadline) > time.Second {
		news = true // the word of its end has gone astray
	}
	s.update(func(c *ui.Context) {
		if ui.IsTop[screens.Seeking](c.Stack) || ui.IsTop[screens.Proposal](c.Stack) {
			c.Redraw()
		}
		if on = c.Search.On(); on && news {
			f.wishes = screens.WishesOf(c)
		}
	})
	if !news || !on {
		return time.Second, nil
	}
	if err := s.reloadProfile(ctx); err != nil || s.viewer().Profile.BannedAt(time.Now()) {
		return 0, err
	}
	if err := s.host.Cluster.RestoreWhereabouts(ctx, s.id); err != nil { // or the word of a pairing could go astray
		return 0, err
	}
	seeker, w := s.occupant(), f.wishes
	state, err := f.seek.Check(ctx, seeker, s.viewer().Profile, seeks.Wishes{
		Control: w.Control, Variant: w.Variant, Bot: seeker.GetProgram(), AllowsBots: w.AllowsBots, Busy: w.Busy,
	})
	switch {
	case err != nil:
		return 0, err
	case state.Game == "":
		f.show(standingOf(state), state.Since)
		return time.Second, nil
	}
	game, err := makeWayFor(ctx, f.s, state.Game)
	if err != nil {
		return 0, err
	}
	return 0, s.enter(ctx, game, 0, nil)
}

func standingOf(state seeks.State) ui.Standing {
	standing := ui.Standing{HeldUntil: state.HeldUntil, Missed: state.Held == seeks.HeldForMiss, First: state.First}
	if p := state.Proposal; p != nil {
		standing.Proposal = ui.Proposal{ID: p.ID, Opponent: p.Opponent, Control: p.Control, Rated: p.Rated, Deadline: p.Deadline, Accepted: p.Accepted}
	}
	return standing
}

// show passes a standing on, and says what has become of a proposal that has gone.
func (f *search) show(standing ui.Standing, since time.Time) {
	before := f.standing.Proposal
	gone := before.ID != "" && standing.Proposal.ID == ""
	if f.standing = standing; gone && standing.Missed {
		f.misses++
	}
	f.s.update(func(c *ui.Context) {
		if c.Search.On() && since.Before(c.Search.Since) { // the queue has kept the place of an earlier connection
			c.Search.Since = since
		}
		ui.Write(c, ui.Opponent{}, standing)
		c.Follow()
		switch {
		case !gone:
		case f.misses >= maxMisses:
			screens.EndSearch(c)
			c.Notify(text.New("notice.search_ended"))
		case !before.Accepted && !c.Now.Before(before.Deadline):
			c.Notify(text.New("notice.proposal_missed"))
		default:
			c.Notify(text.New("notice.proposal_gone"))
		}
	})
}

func (f *search) stop(ctx context.Context) {
	s := f.s
	if s.retired {
		f.seek.Suspend(ctx)
	} else if game := f.seek.Leave(ctx); game != "" && (s.visit == nil || s.visit.game != game) && !f.enteredElsewhere(ctx, game) {
		s.tell(ctx, game, stage.Resign) // the player gave up just as they were paired; the opponent should not wait
	}
	if viewer := s.viewer(); viewer.SeveralDevices() {
		s.host.Players.Notify(ctx, viewer.Player) // they share one ticket, which another may still want
	}
}

// enteredElsewhere reports whether another of the player's devices has gone into a game.
func (f *search) enteredElsewhere(ctx context.Context, game string) bool {
	return f.s.viewer().SeveralDevices() && f.s.reloadProfile(ctx) == nil && f.s.viewer().Profile.GetGame() == game
}
