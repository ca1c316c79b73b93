package lobby

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	codeAttempts = 20

	// The prefixes of the two kinds of code.
	gameCodes   = "code/"
	uploadCodes = "upload/"
)

var (
	validCode  = regexp.MustCompile(`^[0-9]{6}$`)
	errNoCodes = phrase.Refuse(pb.Reason_REASON_SERVER_FULL, "no_codes", "The server has no free game codes. Try again in a few minutes.")
)

// reserve returns a free code, which now leads to target.
func (l *Lobby) reserve(ctx context.Context, kind, target string, life time.Duration) (string, error) {
	for range codeAttempts {
		n, err := rand.Int(rand.Reader, big.NewInt(1_000_000))
		if err != nil {
			return "", err
		}
		code := fmt.Sprintf("%06d", n)
		if err := l.store.Swap(ctx, kind+code, nil, []byte(target), life); !errors.Is(err, store.ErrConflict) {
			return code, err
		}
	}
	return "", errNoCodes
}

// releaseCode frees a code, unless it has passed to another game.
func (l *Lobby) releaseCode(ctx context.Context, code, game string) error {
	if err := l.store.Swap(ctx, gameCodes+code, []byte(game), nil, 0); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}

// Find returns the id of the game with a code.
func (l *Lobby) Find(ctx context.Context, code string) (string, error) {
	return l.follow(ctx, gameCodes, code)
}

func (l *Lobby) follow(ctx context.Context, kind, code string) (string, error) {
	if !validCode.MatchString(code) {
		return "", phrase.ErrNoGame
	}
	target, err := l.store.Get(ctx, kind+code)
	if errors.Is(err, store.ErrNotFound) {
		return "", phrase.ErrNoGame
	}
	return string(target), err
}
