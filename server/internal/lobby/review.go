package lobby

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/trainer"
)

// UploadCodeLife is how long an upload code leads to its device.
const UploadCodeLife = 20 * time.Minute

// Review starts a review, with a code to watch it by.
func (l *Lobby) Review(ctx context.Context, script *stored.Script, viewer string, subject pb.Side) (*stored.OpenReview, error) {
	review := &stored.OpenReview{Game: NewID()}
	return review, l.open(ctx, review.GetGame(), true, func(code string) []*stored.Event {
		review.Code = code
		return trainer.Opening(script, viewer, subject, code, time.Now())
	})
}

// CloseReview frees the code of a review, if there is one. Failing that, the code expires.
func (l *Lobby) CloseReview(ctx context.Context, review *stored.OpenReview) {
	if review != nil {
		_ = l.releaseCode(ctx, review.GetCode(), review.GetGame())
	}
}

// UploadCode returns six digits with which anyone can send the device a game.
func (l *Lobby) UploadCode(ctx context.Context, device string) (string, error) {
	return l.reserve(ctx, uploadCodes, device, UploadCodeLife)
}

// Uploader returns the device that an upload code leads to, or phrase.ErrNoGame.
func (l *Lobby) Uploader(ctx context.Context, code string) (string, error) {
	return l.follow(ctx, uploadCodes, code)
}
