package lobby

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	codeAttempts = 20

	// The prefixes of two kinds of code.
	gameCodes   = "code/"
	uploadCodes = "upload/"

	// watchOnly comes before the game's id in the value of a code that takes no seat.
	watchOnly = "watch/"
)

var (
	validCode  = regexp.MustCompile(`^[0-9]{6}$`)
	errNoCodes = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.no_codes")
)

// reserve returns a free code, which now leads to target. The codes that it tries
// follow from seed, so callers with the same seed and target get the same one.
func (l *Lobby) reserve(ctx context.Context, kind, target, seed string, life time.Duration) (string, error) {
	for attempt := range codeAttempts {
		code := drawCode(seed, attempt)
		if err := l.store.Swap(ctx, kind+code, nil, []byte(target), life); !errors.Is(err, store.ErrConflict) {
			return code, err
		}
	}
	return "", errNoCodes
}

func drawCode(seed string, attempt int) string {
	sum := sha256.Sum256(fmt.Append(nil, "code ", attempt, " ", seed))
	return fmt.Sprintf("%06d", binary.BigEndian.Uint64(sum[:])%1_000_000)
}

// reserveSecret is reserve for a code that nobody can work out.
func (l *Lobby) reserveSecret(ctx context.Context, kind, target string, life time.Duration) (string, error) {
	return l.reserve(ctx, kind, target, rand.Text(), life)
}

// release frees a code, unless it is empty or has passed to another target.
func (l *Lobby) release(ctx context.Context, code, target string) error {
	if code == "" {
		return nil
	}
	return unlessTaken(l.store.Swap(ctx, gameCodes+code, []byte(target), nil, 0))
}

func (l *Lobby) releaseCodes(ctx context.Context, game stage.Summary) error {
	return errors.Join(l.release(ctx, game.Code, game.ID), l.release(ctx, game.WatchCode, watchOnly+game.ID))
}

// RestoreCodes puts back any code of a game in play that the store has lost.
func (l *Lobby) RestoreCodes(ctx context.Context, game stage.Summary) error {
	if exists, err := l.exists(ctx, game.ID); !exists {
		return err
	}
	restore := func(code, target string) error {
		if code == "" {
			return nil
		}
		return unlessTaken(l.store.Swap(ctx, gameCodes+code, nil, []byte(target), stage.CodeLife))
	}
	return errors.Join(restore(game.Code, game.ID), restore(game.WatchCode, watchOnly+game.ID))
}

func unlessTaken(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

// Lead is where a game's code leads.
type Lead struct {
	Game      string
	WatchOnly bool // the code may not take a seat
}

// Follow returns where a game's code leads, or text.ErrNoGame.
func (l *Lobby) Follow(ctx context.Context, code string) (Lead, error) {
	target, err := l.lookUp(ctx, gameCodes, code)
	game, watches := strings.CutPrefix(target, watchOnly)
	return Lead{game, watches}, err
}

// Find returns the id of the game with a code of either sort.
func (l *Lobby) Find(ctx context.Context, code string) (string, error) {
	lead, err := l.Follow(ctx, code)
	return lead.Game, err
}

func (l *Lobby) lookUp(ctx context.Context, kind, code string) (string, error) {
	if !validCode.MatchString(code) {
		return "", text.ErrNoGame
	}
	target, err := l.store.Get(ctx, kind+code)
	if errors.Is(err, store.ErrNotFound) {
		return "", text.ErrNoGame
	}
	return string(target), err
}
