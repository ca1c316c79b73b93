package session

import (
	"cmp"
	"context"
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// greeting is the start of a session, with what its client remembers of the last one.
type greeting struct {
	s      *Session
	resume *pb.Resume // nil for a client that has just started
}

// start puts a new session's device on the right screen.
func (g greeting) start(ctx context.Context, who arrival) (err error) {
	s, resume := g.s, g.resume
	s.own.out.answered = resume.GetAnswered()
	switch {
	case who.forgotten:
		g.greetForgotten()
	case who.newcomer || who.Removed || device.IsAnothers(device.ReadBookmark(resume.GetBookmark()), s.viewer()):
		// Neither the screens nor the inputs of the last player are for this one.
		s.own.dropThrough = resume.GetResendThrough()
	case resume != nil && s.run != 0:
		err = g.pickUp(ctx)
	}
	if err == nil {
		err = g.rejoin(ctx)
	}
	if err != nil {
		return err
	}
	g.introduce(who)
	s.with(func(d *device.Device) { d.RestoreKeys(resume) })
	s.supply.arrange()
	return nil
}

// introduce says what has become of the device's players, and asks who is playing
// if the client has just started and no game awaits it.
func (g greeting) introduce(who arrival) {
	g.s.update(func(c *ui.Context) {
		if g.resume == nil && c.Others > 0 && c.Game == nil {
			c.Open(screens.WhoIsPlaying{})
		}
		if who.Removed {
			c.Notify(text.New("notice.removed"))
		}
	})
}

// greetForgotten starts a device whose token the store does not know, and says
// so unless it asked for that. One that was in the menus carries on there.
func (g greeting) greetForgotten() {
	s, resume := g.s, g.resume
	bookmark := device.ReadBookmark(resume.GetBookmark())
	switch {
	case screens.AskedToForget(bookmark):
		s.own.dropThrough = resume.GetResendThrough()
	case bookmark.GetGame() != "":
		s.own.dropThrough = resume.GetResendThrough()
		s.notify(text.New("notice.game_and_data_gone"))
	default:
		s.with(func(d *device.Device) { d.Restore(bookmark, nil, stage.Focus{}) })
		s.notify(text.New("notice.data_gone"))
	}
}

// rejoin goes straight to an online game that the device has not finished,
// because someone may be waiting there, or else to one that ended while the
// player was away. Others wait on the home screen.
func (g greeting) rejoin(ctx context.Context) error {
	s := g.s
	profile := s.viewer().Profile
	game := cmp.Or(profile.GetGame(), profile.GetUnseenGame())
	if showing := s.scene(); game == "" || showing != nil && showing.ID == game {
		return s.markSeen(ctx)
	}
	v, err := s.approach(ctx, game)
	if errors.Is(err, text.ErrNoGame) {
		return s.forgetGame(ctx, game)
	} else if err != nil {
		return g.unlessRefused(err)
	}
	if v.latest().Setup.GetMode() == pb.Mode_MODE_ONLINE {
		err = s.enter(ctx, game, 0, nil)
	}
	v.link.Leave()
	return err
}

// approachIfThere returns no visit and no error for a game that is gone or full.
func (g greeting) approachIfThere(ctx context.Context, game string) (*visit, error) {
	s := g.s
	if !lobby.IsID(game) {
		return nil, nil
	}
	v, err := s.approach(ctx, game)
	if err == nil {
		return v, nil
	} else if errors.Is(err, text.ErrNoGame) {
		err = errGameGone
	}
	return nil, g.unlessRefused(err)
}

// unlessRefused returns an error that trying again may cure, and shows any other.
func (g greeting) unlessRefused(err error) error {
	if refusal, _ := text.RefusalOf(err); refusal.GetReason() == pb.Reason_REASON_PAUSED {
		return err
	}
	g.s.explain(err)
	return nil
}

// pickUp rebuilds the state in which the client's next input belongs. The
// client, the profile and the table each know that state as of some input, and
// the latest of the three wins.
func (g greeting) pickUp(ctx context.Context) error {
	s, resume := g.s, g.resume
	own := device.ReadBookmark(resume.GetBookmark())
	seen := resume.GetAnswered()
	if seen > 0 || resume.GetResendThrough() > 0 || resume.GetFocus() != nil { // else the bookmark is an earlier run's
		seen = max(seen, own.GetShowsThrough())
	}
	s.own.applied = seen
	bookmark := own
	if mark := s.viewer().Profile.MarkOf(s.signature().Device); mark.GetRun() == s.run && mark.GetSeq() > s.own.applied {
		s.own.applied, bookmark = mark.GetSeq(), device.ReadBookmark(mark.GetBookmark())
		bookmark.Search = own.GetSearch() // only the client keeps it
	}
	v, err := g.approachIfThere(ctx, bookmark.GetGame())
	if err != nil {
		return err
	}
	if v == nil {
		s.with(func(d *device.Device) { d.Restore(bookmark, nil, stage.Focus{}) })
		if bookmark.GetGame() != "" {
			s.own.dropThrough = resume.GetResendThrough()
		}
		return nil
	}

	last, err := v.link.LastInput(s.signature().Run)
	if err != nil {
		v.link.Leave()
		return err
	}
	if last > s.own.applied {
		s.own.applied, bookmark = last, device.ReadBookmark(device.BoardBookmark(v.game))
		bookmark.Search = own.GetSearch()
	} else if own.GetGame() == v.game {
		if err := g.restoreFocus(v, own); err != nil {
			v.link.Leave()
			return err
		}
		if s.own.applied > seen+1 && resume.GetFocus().GetRevision().GetEpoch() != v.latest().Stamp.Epoch {
			// Before the input that the profile knows, there may have been arrows that nobody does.
			s.own.dropThrough = resume.GetResendThrough()
		}
	}
	s.adopt(v, func(d *device.Device) { d.Restore(bookmark, v.scene, v.focus) })
	return nil
}

// restoreFocus gives a recovered table the cursor moves that were answered but
// never stored. Without them, resent inputs would play some other piece.
func (g greeting) restoreFocus(v *visit, bookmark *stored.Bookmark) error {
	s, resume := g.s, g.resume
	focus := resume.GetFocus()
	if s.viewer().SeveralDevices() && resume.GetResendThrough() <= resume.GetAnswered() && v.steered() {
		return nil // by another of the player's devices, and this one has no input that needs it back
	}
	if scene := v.latest(); focus.GetRevision().GetEpoch() == scene.Stamp.Epoch && !scene.Table.GetPaused() {
		return nil // the table has lost nothing, and asking it could take a trip to another node
	}
	err := v.link.Do(stage.Command{
		Verb: stage.Restore,
		Run:  s.signature().Run,
		Seq:  s.own.applied + 1,
		Seen: stage.RevisionOf(focus.GetRevision()),
		Focus: stage.Focus{
			Cursor: cmp.Or(focus.GetCursor(), bookmark.GetCursor()), InHand: focus.GetInHand(),
			Via: bookmark.GetVia(), Option: int(bookmark.GetOption()),
		},
	})
	if err == nil && focus != nil {
		return nil
	}
	switch refusal, _ := text.RefusalOf(err); {
	case errors.Is(err, room.ErrInDoubt):
		return err // any view of this visit could show a focus that the table no longer has
	case err != nil && refusal.GetReason() == pb.Reason_REASON_PAUSED && resume.GetResendThrough() > resume.GetAnswered():
		return err // the client tries again, with its inputs intact
	case refusal.GetReason() != pb.Reason_REASON_NOT_YOUR_TURN: // a spectator has nothing to lose
		s.own.dropThrough = resume.GetResendThrough()
	}
	return nil
}
