// Package lobby brings people to games: it creates rooms, finds them by code
// and pairs strangers.
package lobby

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"regexp"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/fairdice"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/profile"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

const idLength = 20

var validID = regexp.MustCompile(`^[a-z2-7]{20}$`)

// IsID reports whether text has the form of a game's id.
func IsID(text string) bool { return validID.MatchString(text) }

// NewID returns an id that nobody can guess.
func NewID() string { return strings.ToLower(rand.Text()[:idLength]) }

// Rooms is where a lobby's games run.
type Rooms interface {
	// Create starts a game with its first events. It does nothing if the game exists.
	Create(ctx context.Context, id string, opening []*stored.Event) error
}

// Lobby is safe for concurrent use.
type Lobby struct {
	// Rooms must be set before a game is created.
	Rooms Rooms

	store    store.Store
	profiles *profile.Book
}

// New returns the lobby in a store.
func New(s store.Store, profiles *profile.Book) *Lobby { return &Lobby{store: s, profiles: profiles} }

// Create starts a game and returns its id.
func (l *Lobby) Create(ctx context.Context, draft table.Draft) (string, error) {
	id := NewID()
	return id, l.create(ctx, id, draft)
}

// Rematch returns the game that follows another, with the colours swapped.
// Whoever asks first creates it.
func (l *Lobby) Rematch(ctx context.Context, game table.Summary) (string, error) {
	sum := sha256.Sum256([]byte("rematch " + game.ID))
	id := strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
	setup := game.Setup
	return id, l.create(ctx, id, table.Draft{
		Setup: &stored.Setup{
			Mode: setup.GetMode(), Position: setup.GetPosition(), TimeControl: setup.GetTimeControl(),
			Doubling: setup.GetDoubling(), Listed: setup.GetListed(), HideCursor: setup.GetHideCursor(), Variant: setup.GetVariant(),
		},
		White: game.Black,
		Black: game.White,
	})
}

// create does nothing to a game that exists, so several callers may race to make one.
func (l *Lobby) create(ctx context.Context, id string, draft table.Draft) error {
	if err := draft.Check(); err != nil {
		return err
	}
	if _, err := l.store.Read(ctx, id); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	secret := make([]byte, fairdice.SecretSize)
	rand.Read(secret)
	return l.open(ctx, id, draft.Setup.GetLesson() == 0, func(code string) []*stored.Event { return draft.Opening(secret, code, time.Now()) })
}

// open starts a room, with a code if it is to have one.
func (l *Lobby) open(ctx context.Context, id string, coded bool, opening func(code string) []*stored.Event) (err error) {
	var code string
	if coded {
		if code, err = l.reserve(ctx, gameCodes, id, table.CodeLife); err != nil {
			return err
		}
	}
	err = l.Rooms.Create(ctx, id, opening(code))
	if refusal, ok := errors.AsType[phrase.Refusal](err); ok && refusal.GetReason() == pb.Reason_REASON_SERVER_FULL {
		// Else those who keep asking a full server would use up its codes.
		_ = l.releaseCode(ctx, code, id)
	}
	return err
}
