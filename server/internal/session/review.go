package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/stored"
)

var (
	errNoRecord   = phrase.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "no_record", "There is no such game. It may have expired.")
	errUnfinished = phrase.Refuse(pb.Reason_REASON_ILLEGAL, "unfinished", "That game is not over yet.")
)

// review opens a finished or imported game in the trainer, in place of the device's last review.
func (s *Session) review(ctx context.Context, effect device.Review, seq uint32) error {
	if !s.mayStartGame() {
		return errGames
	}
	game, err := s.host.Imports.Find(ctx, effect.Game)
	switch {
	case errors.Is(err, archive.ErrNotFound):
		return errNoRecord
	case errors.Is(err, archive.ErrUnfinished):
		return errUnfinished
	case err != nil:
		return err
	}
	script := game.Script()
	opened, err := s.host.lobby.Review(ctx, script, s.id, cmp.Or(effect.Subject, replay.Stronger(script)))
	if err != nil {
		return err
	}
	var replaced *stored.OpenReview
	err = s.save(ctx, seq, device.BoardBookmark(opened.GetGame()), func(p *stored.Profile) { replaced, p.Review = p.GetReview(), opened })
	if err != nil {
		return err
	}
	s.host.lobby.CloseReview(ctx, replaced)
	return s.enter(ctx, opened.GetGame(), seq, nil)
}

func (s *Session) deleteImport(ctx context.Context, id string, seq uint32) error {
	is := func(i *stored.Import) bool { return i.GetId() == id }
	if !slices.ContainsFunc(s.profile().GetImports(), is) {
		return errNoRecord
	}
	if err := s.host.Imports.Remove(ctx, id); err != nil {
		return err
	}
	return s.saveHere(ctx, seq, func(p *stored.Profile) { p.Imports = slices.DeleteFunc(p.Imports, is) })
}

// offerUpload keeps a code on the screen that works and has at least half its life left.
func (s *Session) offerUpload(ctx context.Context) error {
	if time.Since(s.offeredAt) < lobby.UploadCodeLife/2 {
		if to, err := s.host.lobby.Uploader(ctx, s.offer); to == s.id || err != nil && !errors.Is(err, phrase.ErrNoGame) {
			return s.report(err)
		}
	}
	if !s.mayStartGame() {
		return s.report(errGames)
	}
	code, err := s.host.lobby.UploadCode(ctx, s.id)
	if err == nil {
		s.offer, s.offeredAt = code, time.Now()
		s.with(func(d *device.Device) { d.SetUploadCode(code) })
	}
	return s.report(err)
}

func (s *Session) withdrawUpload() {
	s.offeredAt = time.Time{}
	s.with(func(d *device.Device) { d.SetUploadCode("") })
}
