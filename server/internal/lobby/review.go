package lobby

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// UploadCodeLife is how long an upload code leads to its player.
const UploadCodeLife = 20 * time.Minute

// Review starts a review, with a code to watch it by.
func (l *Lobby) Review(ctx context.Context, opened *stored.ReviewOpened) (*stored.OpenReview, error) {
	review := stage.Summary{ID: NewID()}
	err := l.open(ctx, &review, func() []*stored.Event {
		opened.Code = review.Code
		return trainer.Opening(opened, time.Now())
	})
	return &stored.OpenReview{Game: review.ID, Code: review.Code, Of: opened.GetOf()}, err
}

// CloseReview frees the code of a review, if there is one. Failing that, the code expires.
func (l *Lobby) CloseReview(ctx context.Context, review *stored.OpenReview) {
	_ = l.release(ctx, review.GetCode(), review.GetGame())
}

// UploadCode returns a code with which anyone can send a player a game.
func (l *Lobby) UploadCode(ctx context.Context, owner string) (string, error) {
	return l.reserveSecret(ctx, uploadCodes, owner, UploadCodeLife)
}

// Uploader returns the player that an upload code leads to, or text.ErrNoGame.
func (l *Lobby) Uploader(ctx context.Context, code string) (string, error) {
	return l.lookUp(ctx, uploadCodes, code)
}
