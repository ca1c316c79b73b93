// Package lobby brings people to games: it creates rooms, and finds them by code.
package lobby

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"regexp"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const idLength = 20

var validID = regexp.MustCompile(`^[a-z2-7]{20}$`)

// IsID reports whether text has the form of a game's id.
func IsID(text string) bool { return validID.MatchString(text) }

// NewID returns an id that nobody can guess.
func NewID() string { return strings.ToLower(rand.Text()[:idLength]) }

// IDOf returns an id that nobody can guess without knowing the text.
func IDOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
}

// Rooms is where a lobby's games run.
type Rooms interface {
	// Create starts a game with its first events. It does nothing if the game exists.
	Create(ctx context.Context, id string, opening []*stored.Event) error
}

// Lobby is safe for concurrent use.
type Lobby struct {
	// Rooms must be set before a game is created.
	Rooms Rooms
	// Anywhere, if set, takes the games that Begin starts, and spreads them over the nodes.
	Anywhere Rooms
	// Games are those that can be created beside the built-in ones.
	Games games.Library
	// Moved reports whether a game has ended and left the store, so that its id must not be used again.
	Moved func(ctx context.Context, id string) bool
	// Strain is that of the node that Rooms is on. It may be nil.
	Strain *strain.Gauge

	store   store.Store
	players *player.Book
	codes   codeSpace
	hooks   []Hook

	startHooks []StartHook
}

// New returns the lobby in a store.
func New(s store.Store, players *player.Book) *Lobby {
	l := &Lobby{store: s, players: players, codes: codeSpace{store: s}, Moved: func(context.Context, string) bool { return false }}
	l.hooks = l.ownHooks()
	return l
}

// Create starts a game and returns its id.
func (l *Lobby) Create(ctx context.Context, draft stage.Draft) (string, error) {
	if err := table.Check(l.Games, draft); err != nil {
		return "", err
	}
	game := stage.Summary{ID: NewID(), Draft: draft}
	return game.ID, l.open(ctx, &game, func() []*stored.Event { return opening(game.Draft, game.Code) })
}

// Rematch returns the game that follows another, with the colours swapped.
// It creates that game unless it exists.
func (l *Lobby) Rematch(ctx context.Context, game stage.Summary) (string, error) {
	id := IDOf("rematch " + game.ID)
	if exists, err := l.Exists(ctx, id); exists || err != nil || l.Moved(ctx, id) { // an old game's room asks again each time it loads
		return id, err
	}
	setup := game.Setup
	if setup.GetMode() != pb.Mode_MODE_HOT_SEAT || game.White.Owner() != game.Black.Owner() { // else the seats are named for their colours
		game.White, game.Black = game.Black, game.White
	}
	return id, l.createOnce(ctx, l.Rooms, id, stage.Draft{
		Setup: &stored.Setup{
			Mode: setup.GetMode(), Position: setup.GetPosition(), TimeControl: setup.GetTimeControl(),
			Doubling: setup.GetDoubling(), Listed: setup.GetListed(), HideCursor: setup.GetHideCursor(), Variant: setup.GetVariant(),
			BroadcastDelaySeconds: setup.GetBroadcastDelaySeconds(),
			ClockWaits:            setup.GetClockWaits(),
		},
		White: game.White,
		Black: game.Black,
	})
}

// createOnce starts a game with both seats filled, unless it exists. Any number of
// callers may race to, on any nodes: its code follows from its id, so they all
// reserve the same one. That gives nothing away, as the id is enough to watch.
func (l *Lobby) createOnce(ctx context.Context, rooms Rooms, id string, draft stage.Draft) error {
	if err := table.Check(l.Games, draft); err != nil {
		return err
	}
	if exists, err := l.Exists(ctx, id); exists || err != nil {
		return err
	}
	code, err := l.reserve(ctx, gameCodes, id, id, stage.CodeLife)
	if err != nil {
		return err
	}
	return rooms.Create(ctx, id, opening(draft, code))
}

// Begin starts a game with both seats filled, unless it exists. Any number of callers
// may race to, on any nodes. A game that is refused keeps no code.
func (l *Lobby) Begin(ctx context.Context, id string, draft stage.Draft) error {
	failure := l.createOnce(ctx, cmp.Or(l.Anywhere, l.Rooms), id, draft)
	if _, refused := text.RefusalOf(failure); refused {
		_ = l.forgo(ctx, id) // else its code expires
	}
	return failure
}

// forgo frees the code of a game that createOnce was refused, once it is not wanted.
func (l *Lobby) forgo(ctx context.Context, id string) error {
	if exists, err := l.Exists(ctx, id); exists || err != nil {
		return err
	}
	return l.codes.releaseDrawn(ctx, gameCodes, id, id)
}

// Exists reports whether a game is in the store.
func (l *Lobby) Exists(ctx context.Context, id string) (bool, error) {
	_, err := l.store.Holder(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

func opening(draft stage.Draft, code string) []*stored.Event {
	secret := make([]byte, fairdice.SecretSize)
	rand.Read(secret)
	return table.Opening(draft, secret, code, time.Now())
}

// open gives a new room the codes that it needs, and starts it.
func (l *Lobby) open(ctx context.Context, game *stage.Summary, events func() []*stored.Event) (err error) {
	if l.Strain.Strained() { // Rooms would refuse too, but only after the codes had cost several calls to the store
		return text.ErrBusy
	}
	if game.Setup.GetLesson() == 0 {
		game.Code, err = l.reserveSecret(ctx, gameCodes, game.ID, stage.CodeLife)
	}
	if err == nil && game.Setup.GetMode() == pb.Mode_MODE_ONLINE {
		game.WatchCode, err = l.reserveSecret(ctx, gameCodes, watchOnly+game.ID, stage.CodeLife)
	}
	if err == nil {
		err = l.Rooms.Create(ctx, game.ID, events())
	}
	if err != nil {
		// Nobody has seen them, and those who keep asking a full server would use up its codes.
		_ = l.releaseCodes(ctx, *game)
	}
	return err
}
