package lobby

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"regexp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/table"
)

const codeAttempts = 20

var (
	validCode  = regexp.MustCompile(`^[0-9]{6}$`)
	errNoCodes = phrase.Refuse(pb.Reason_REASON_SERVER_FULL, "no_codes", "The server has no free game codes. Try again in a few minutes.")
)

func codeKey(code string) string { return "code/" + code }

func (l *Lobby) reserveCode(ctx context.Context, game string) (string, error) {
	for range codeAttempts {
		n, err := rand.Int(rand.Reader, big.NewInt(1_000_000))
		if err != nil {
			return "", err
		}
		code := fmt.Sprintf("%06d", n)
		if err := l.store.Swap(ctx, codeKey(code), nil, []byte(game), table.CodeLife); !errors.Is(err, store.ErrConflict) {
			return code, err
		}
	}
	return "", errNoCodes
}

// releaseCode frees a code, unless it has passed to another game.
func (l *Lobby) releaseCode(ctx context.Context, code, game string) error {
	if err := l.store.Swap(ctx, codeKey(code), []byte(game), nil, 0); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}

// Find returns the id of the game with a code.
func (l *Lobby) Find(ctx context.Context, code string) (string, error) {
	if !validCode.MatchString(code) {
		return "", phrase.ErrNoGame
	}
	game, err := l.store.Get(ctx, codeKey(code))
	if errors.Is(err, store.ErrNotFound) {
		return "", phrase.ErrNoGame
	}
	return string(game), err
}
