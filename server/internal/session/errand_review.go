package session

import (
	"cmp"
	"context"
	"errors"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// maxReviews can be resumed. One more takes the place of the oldest.
const maxReviews = 20

var (
	errNoRecord   = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.no_record")
	errUnfinished = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.unfinished")
)

// review opens a finished or imported game in the trainer.
func (e errand) review(ctx context.Context, effect ui.Review) error {
	reviews := e.s.viewer().Reviews()
	if at := slices.IndexFunc(reviews, func(r *stored.OpenReview) bool { return r.GetOf() == effect.Game }); at >= 0 && effect.Resume {
		if err := e.resumeReview(ctx, reviews[at]); !errors.Is(err, text.ErrNoGame) { // else it has expired
			return err
		}
	}
	opened, err := e.startReview(ctx, effect)
	if err != nil {
		return err
	}
	return e.enterReview(ctx, opened)
}

func (e errand) resumeReview(ctx context.Context, review *stored.OpenReview) error {
	v, err := e.s.approach(ctx, review.GetGame())
	if err != nil {
		return err
	}
	defer v.link.Leave()
	if scene := v.latest(); scene.Table.GetCode() != "" { // it was freed when another review began
		if err := e.s.host.Lobby.RestoreCodes(ctx, stage.Summary{ID: review.GetGame(), Code: review.GetCode()}); err != nil {
			return err
		}
	}
	return e.enterReview(ctx, review)
}

func (e errand) startReview(ctx context.Context, effect ui.Review) (*stored.OpenReview, error) {
	s := e.s
	if !s.mayStartGame() {
		return nil, errGames
	}
	script, expires, err := s.host.Coach.Find(ctx, effect.Game, s.viewer().Player)
	switch {
	case errors.Is(err, archive.ErrNotFound):
		return nil, errNoRecord
	case errors.Is(err, archive.ErrUnfinished):
		return nil, errUnfinished
	case err != nil:
		return nil, err
	}
	return s.host.Lobby.Review(ctx, &stored.ReviewOpened{
		Script: script, Of: effect.Game, ExpiresUnixMs: expires, Viewer: s.viewer().Player, Subject: cmp.Or(effect.Subject, replay.Stronger(script)),
	})
}

// enterReview makes a review the player's latest, which alone holds a code.
func (e errand) enterReview(ctx context.Context, review *stored.OpenReview) error {
	var displaced *stored.OpenReview
	err := e.s.save(ctx, e.seq, device.BoardBookmark(review.GetGame()), func(p *stored.Profile) {
		earlier := slices.DeleteFunc(ui.Viewer{Profile: p}.Reviews(), func(r *stored.OpenReview) bool {
			return r.GetOf() == review.GetOf() || r.GetOf() == ""
		})
		displaced, p.Review, p.EarlierReviews = p.GetReview(), review, earlier[:min(len(earlier), maxReviews-1)]
	})
	if err != nil {
		return err
	}
	if displaced.GetGame() != review.GetGame() {
		e.s.host.Lobby.CloseReview(ctx, displaced)
	}
	return e.s.enter(ctx, review.GetGame(), e.seq, nil)
}
