package lobby

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Why a seat cannot be booked for a player.
var (
	ErrNoPlayer = errors.New("no player has this id")
	ErrBanned   = errors.New("this player is banned")
)

// Arrangement asks for an online game with both seats open, and a code for each.
type Arrangement struct {
	// Seed must be a secret. The game's id and codes follow from it.
	Seed  string
	Setup *stored.Setup
	// White and Black are the ids of the only players who may take those seats,
	// and who are invited to. An empty one leaves its seat to whoever has the code.
	White, Black string
}

// Game returns the id that the game has, or will have.
func (a Arrangement) Game() string { return IDOf("arranged " + a.Seed) }

// Check refuses a game's options if they cannot be played.
func (l *Lobby) Check(setup *stored.Setup) error {
	return table.Check(l.Games, stage.Draft{Setup: setup})
}

// CheckPlayer returns ErrNoPlayer or ErrBanned for a player who could not take a seat.
func (l *Lobby) CheckPlayer(ctx context.Context, player string) error {
	switch profile, err := l.players.Get(ctx, player); {
	case errors.Is(err, store.ErrNotFound):
		return ErrNoPlayer
	case profile.BannedAt(time.Now()):
		return ErrBanned
	default:
		return err
	}
}

// Arrange creates a game unless it exists. Any number of callers with the same
// arrangement may race to, on any nodes, as they all reserve the same codes. The game
// starts when both seats are taken, and is aborted if that takes stage.OpenSeatPatience.
func (l *Lobby) Arrange(ctx context.Context, a Arrangement) error {
	if err := l.Check(a.Setup); err != nil {
		return err
	}
	game := stage.Summary{ID: a.Game(), Draft: stage.Draft{
		Setup:   a.Setup,
		Booking: &stored.Booking{White: &stored.BookedSeat{Player: a.White}, Black: &stored.BookedSeat{Player: a.Black}},
	}}
	if exists, err := l.Exists(ctx, game.ID); exists || err != nil {
		return err
	}
	if err := l.reserveBooked(ctx, &game, a.Seed); err != nil {
		return err
	}
	err := l.Rooms.Create(ctx, game.ID, opening(game.Draft, ""))
	if refusal, _ := text.RefusalOf(err); err != nil && refusal.GetReason() == pb.Reason_REASON_SERVER_FULL {
		l.forgoBooked(ctx, game)
	}
	return err
}

func (l *Lobby) reserveBooked(ctx context.Context, game *stage.Summary, seed string) (err error) {
	reserve := func(prefix string) (string, error) {
		return l.reserve(ctx, gameCodes, prefix+game.ID, prefix+seed, stage.CodeLife)
	}
	for _, side := range games.Sides {
		if game.Booking.Seat(side).Code, err = reserve(seatOnly[side]); err != nil {
			return err
		}
	}
	game.WatchCode, err = reserve(watchOnly)
	return err
}

// forgoBooked frees the codes of a game that a full node has refused, or a caller who
// keeps asking would use them all up. Another node may have created it meanwhile.
func (l *Lobby) forgoBooked(ctx context.Context, game stage.Summary) {
	_ = l.releaseCodes(ctx, game) // else they expire
	_ = l.RestoreCodes(ctx, game)
}
