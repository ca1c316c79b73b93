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
	"github.com/rollroom/rollroom/server/internal/room/games"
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
	// seatOnly does the same for a code that takes one seat and no other.
	seatOnly = map[pb.Side]string{games.White: "white/", games.Black: "black/"}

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

// codesOf returns each of a game's codes with its target.
func codesOf(game stage.Summary) map[string]string {
	codes := map[string]string{game.Code: game.ID, game.WatchCode: watchOnly + game.ID}
	for side, prefix := range seatOnly {
		codes[game.Booking.Seat(side).GetCode()] = prefix + game.ID
	}
	delete(codes, "")
	return codes
}

func (l *Lobby) releaseCodes(ctx context.Context, game stage.Summary) (err error) {
	for code, target := range codesOf(game) {
		err = errors.Join(err, l.release(ctx, code, target))
	}
	return err
}

// RestoreCodes puts back any code of a game in play that the store has lost.
func (l *Lobby) RestoreCodes(ctx context.Context, game stage.Summary) error {
	exists, err := l.exists(ctx, game.ID)
	if !exists {
		return err
	}
	for code, target := range codesOf(game) {
		err = errors.Join(err, unlessTaken(l.store.Swap(ctx, gameCodes+code, nil, []byte(target), stage.CodeLife)))
	}
	return err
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
	WatchOnly bool    // the code may not take a seat
	Seat      pb.Side // the only one that it may take, if it is a booked seat's
}

// Follow returns where a game's code leads, or text.ErrNoGame.
func (l *Lobby) Follow(ctx context.Context, code string) (Lead, error) {
	target, err := l.lookUp(ctx, gameCodes, code)
	game, watches := strings.CutPrefix(target, watchOnly)
	for side, prefix := range seatOnly {
		if game, booked := strings.CutPrefix(target, prefix); booked {
			return Lead{Game: game, Seat: side}, err
		}
	}
	return Lead{Game: game, WatchOnly: watches}, err
}

// Find returns the id of the game with a code of any sort.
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
