package session

import (
	"cmp"
	"context"
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// start puts a new session's device on the right screen.
func (s *Session) start(ctx context.Context, hello *pb.Hello, newcomer bool) (err error) {
	resume := hello.GetResume()
	s.own.out.answered = resume.GetAnswered()
	switch {
	case newcomer && hello.GetToken() != "":
		s.greetForgotten(resume)
	case newcomer:
		s.own.dropThrough = resume.GetResendThrough()
	case resume != nil && s.run != 0:
		err = s.resume(ctx, resume)
	}
	if err == nil {
		err = s.rejoin(ctx)
	}
	if err != nil {
		return err
	}
	s.with(func(d *device.Device) { d.RestoreKeys(resume) })
	s.serve()
	return nil
}

// rejoin goes straight to an online game that the device has not finished,
// because someone may be waiting there. Others wait on the home screen.
func (s *Session) rejoin(ctx context.Context) error {
	game := s.profile().GetGame()
	if showing := s.scene(); game == "" || showing != nil && showing.ID == game {
		return nil
	}
	v, err := s.approach(ctx, game)
	if errors.Is(err, phrase.ErrNoGame) {
		return s.dropExpired(ctx, game)
	} else if err != nil {
		return s.unlessRefused(err)
	}
	if s.sceneOf(v).Setup.GetMode() == pb.Mode_MODE_ONLINE {
		err = s.enter(ctx, game, 0, nil)
	}
	v.link.Leave()
	return err
}

// approachIfThere returns no visit and no error for a game that is gone or full.
func (s *Session) approachIfThere(ctx context.Context, game string) (*visit, error) {
	if !lobby.IsID(game) {
		return nil, nil
	}
	v, err := s.approach(ctx, game)
	if err == nil {
		return v, nil
	} else if errors.Is(err, phrase.ErrNoGame) {
		err = errGameGone
	}
	return nil, s.unlessRefused(err)
}

// unlessRefused returns an error that trying again may cure, and shows any other.
func (s *Session) unlessRefused(err error) error {
	refusal, _ := phrase.RefusalOf(err)
	if refusal.GetReason() == pb.Reason_REASON_PAUSED {
		return err
	}
	s.notify(refusal.GetText())
	return nil
}

// resume rebuilds the state in which the client's next input belongs. The
// client, the profile and the table each know that state as of some input, and
// the latest of the three wins.
func (s *Session) resume(ctx context.Context, resume *pb.Resume) error {
	own := device.ReadBookmark(resume.GetBookmark())
	seen := max(resume.GetAnswered(), own.GetShowsThrough())
	s.own.applied = seen
	bookmark := own
	if mark := s.profile().GetMark(); mark.GetRun() == s.run && mark.GetSeq() > s.own.applied {
		s.own.applied, bookmark = mark.GetSeq(), device.ReadBookmark(mark.GetBookmark())
	}
	v, err := s.approachIfThere(ctx, bookmark.GetGame())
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

	last, err := v.link.LastInput(s.run)
	if err != nil {
		v.link.Leave()
		return err
	}
	if last > s.own.applied {
		s.own.applied, bookmark = last, device.ReadBookmark(device.BoardBookmark(v.game))
	} else if own.GetGame() == v.game {
		if err := s.restoreFocus(v, resume, own); err != nil {
			v.link.Leave()
			return err
		}
		if s.own.applied > seen+1 && resume.GetFocus().GetRevision().GetEpoch() != s.sceneOf(v).Stamp.Epoch {
			// Before the input that the profile knows, there may have been arrows that nobody does.
			s.own.dropThrough = resume.GetResendThrough()
		}
	}
	s.adopt(v, func(d *device.Device) { d.Restore(bookmark, v.scene, v.focus) })
	return nil
}

// restoreFocus gives a recovered table the cursor moves that were answered but
// never stored. Without them, resent inputs would play some other piece.
func (s *Session) restoreFocus(v *visit, resume *pb.Resume, bookmark *stored.Bookmark) error {
	focus := resume.GetFocus()
	err := v.link.Do(stage.Command{
		Verb: stage.Restore,
		Run:  s.run,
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
	switch refusal, _ := phrase.RefusalOf(err); {
	case errors.Is(err, room.ErrInDoubt):
		return err // any view of this visit could show a focus that the table no longer has
	case err != nil && refusal.GetReason() == pb.Reason_REASON_PAUSED && resume.GetResendThrough() > resume.GetAnswered():
		return err // the client tries again, with its inputs intact
	case refusal.GetReason() != pb.Reason_REASON_NOT_YOUR_TURN: // a spectator has nothing to lose
		s.own.dropThrough = resume.GetResendThrough()
	}
	return nil
}
