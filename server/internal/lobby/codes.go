package lobby

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// The prefixes of two kinds of code.
	gameCodes   = "code/"
	uploadCodes = "upload/"

	// watchOnly comes before the game's id in the value of a code that takes no seat.
	watchOnly = "watch/"
)

// seatOnly does the same for a code that takes one seat and no other.
var seatOnly = map[pb.Side]string{games.White: "white/", games.Black: "black/"}

// reserve returns a free code, which now leads to target. The codes that it tries
// follow from seed, so callers with the same seed and target get the same one.
func (l *Lobby) reserve(ctx context.Context, kind, target, seed string, life time.Duration) (string, error) {
	return l.codes.reserve(ctx, kind, target, seed, life)
}

// reserveSecret is reserve for a code that nobody can work out.
func (l *Lobby) reserveSecret(ctx context.Context, kind, target string, life time.Duration) (string, error) {
	return l.reserve(ctx, kind, target, rand.Text(), life)
}

// release frees a code, unless it is empty or has passed to another target.
func (l *Lobby) release(ctx context.Context, code, target string) error {
	return l.codes.release(ctx, gameCodes, code, target)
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
	exists, err := l.Exists(ctx, game.ID)
	if !exists {
		return err
	}
	for code, target := range codesOf(game) {
		err = errors.Join(err, l.codes.restore(ctx, gameCodes, code, target, stage.CodeLife))
	}
	return err
}

// Lead is where a game's code leads.
type Lead struct {
	Game      string
	WatchOnly bool    // the code may not take a seat
	Seat      pb.Side // the only one that it may take, if it is a booked seat's
	// Tournament is set in place of the rest by a tournament's code.
	Tournament string
}

// Follow returns where a game's code leads, or text.ErrNoGame.
func (l *Lobby) Follow(ctx context.Context, code string) (Lead, error) {
	target, err := l.lookUp(ctx, gameCodes, code)
	if tournament, found := strings.CutPrefix(target, tournamentOnly); found {
		return Lead{Tournament: tournament}, err
	}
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
	if lead.Tournament != "" {
		return "", text.ErrNoGame
	}
	return lead.Game, err
}

func (l *Lobby) lookUp(ctx context.Context, kind, code string) (string, error) {
	return l.codes.lookUp(ctx, kind, code)
}
