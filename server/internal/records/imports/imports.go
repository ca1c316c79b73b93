// Package imports keeps the games that people upload.
package imports

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// Quota is how many imports one device may hold.
	Quota = 20
	// maxStoredBytes holds the longest game that the rules allow.
	maxStoredBytes = 1 << 20

	deviceRetention = 90 * 24 * time.Hour
	linkRetention   = 7 * 24 * time.Hour
)

// Why a game was not kept.
var (
	ErrFull     = fmt.Errorf("that TV already holds %d imported games; delete one there first", Quota)
	ErrTooLarge = errors.New("the game itself, without the fields that are ignored, is over the limit of 1 MiB")
)

// Library is safe for concurrent use.
type Library struct {
	store    store.Store
	profiles *player.Book
	rules    games.Library
}

// New returns the imported games in a store.
func New(s store.Store, profiles *player.Book, rules games.Library) *Library {
	return &Library{store: s, profiles: profiles, rules: rules}
}

func key(id string) string { return "import/" + id }

// Put keeps a game and returns its id. With a player, it also heads their list. A game
// that they already have keeps its id and its one row, and its retention starts again.
func (s *Library) Put(ctx context.Context, game *archive.Game, player string) (string, error) {
	text, err := json.Marshal(game)
	if err != nil {
		return "", err
	}
	if len(text) > maxStoredBytes {
		return "", ErrTooLarge
	}
	if player == "" {
		id := lobby.NewID()
		return id, s.store.Swap(ctx, key(id), nil, text, linkRetention)
	}
	row := &stored.Import{White: game.Players.White.Name, Black: game.Players.Black.Name, Result: game.Result}
	if row.Id, err = s.idFor(ctx, player, row, text); err != nil {
		return "", err
	}
	id := row.GetId()
	if err := s.store.Swap(ctx, key(id), nil, text, deviceRetention); err != nil {
		return "", err
	}
	p, err := s.profiles.Change(ctx, player, func(p *stored.Profile) { p.Imports = headedBy(row, p.GetImports(), time.Now()) })
	if err == nil && p.GetImports()[0].GetId() != id {
		err = ErrFull
	}
	if errors.Is(err, ErrFull) || errors.Is(err, store.ErrNotFound) {
		return "", errors.Join(err, s.Remove(ctx, id))
	}
	return id, err
}

// idFor derives the id from the player and the game, so that copies sent at once
// agree on it. Release 1 drew ids at random, so its rows are compared by their games.
func (s *Library) idFor(ctx context.Context, player string, row *stored.Import, text []byte) (string, error) {
	profile, err := s.profiles.Get(ctx, player)
	if err != nil {
		return "", err
	}
	for _, listed := range profile.GetImports() {
		if listed.GetWhite() != row.GetWhite() || listed.GetBlack() != row.GetBlack() {
			continue
		}
		kept, err := s.store.Get(ctx, key(listed.GetId()))
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return "", err
		}
		if bytes.Equal(kept, text) {
			return listed.GetId(), nil
		}
	}
	return lobby.IDOf(key(player) + string(text)), nil
}

// headedBy dates a row and puts it first, unless it is new and the list is full. An account
// that has taken over other players' imports can hold more than the quota.
func headedBy(row *stored.Import, list []*stored.Import, now time.Time) []*stored.Import {
	row.SentUnixMs, row.ExpiresUnixMs = now.UnixMilli(), now.Add(deviceRetention).UnixMilli()
	for _, listed := range list { // screens tell an arrival by this time, and the nodes' clocks differ
		row.SentUnixMs = max(row.GetSentUnixMs(), listed.GetSentUnixMs()+1)
	}
	list = slices.DeleteFunc(list, func(i *stored.Import) bool { return i.GetExpiresUnixMs() <= now.UnixMilli() })
	if at := slices.IndexFunc(list, func(i *stored.Import) bool { return i.GetId() == row.GetId() }); at >= 0 {
		list = slices.Delete(list, at, at+1)
	} else if len(list) >= Quota {
		return list
	}
	return slices.Insert(list, 0, row)
}

// Get returns an imported game, or archive.ErrNotFound.
func (s *Library) Get(ctx context.Context, id string) (*archive.Game, error) {
	if !lobby.IsID(id) {
		return nil, archive.ErrNotFound
	}
	text, err := s.store.Get(ctx, key(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil, archive.ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return archive.Read(bytes.NewReader(text))
}

// Find returns a game that was imported or played here, as a player may see it, or an error of package archive.
func (s *Library) Find(ctx context.Context, id, player string) (*archive.Game, error) {
	game, err := archive.LoadFor(ctx, s.store, s.rules, id, player)
	if errors.Is(err, archive.ErrNotFound) {
		return s.Get(ctx, id)
	}
	return game, err
}

// Turns returns some turns of a game played here, which need not be over.
func (s *Library) Turns(ctx context.Context, id string, first, last uint32) ([]*stage.Turn, error) {
	return archive.Turns(ctx, s.store, s.rules, id, first, last)
}

// Expiry returns when an imported game expires, or archive.ErrNotFound. The store does not
// say, so one that is not on the player's own list counts as having just come by a link.
func (s *Library) Expiry(ctx context.Context, id, player string) (time.Time, error) {
	if _, err := s.store.Get(ctx, key(id)); errors.Is(err, store.ErrNotFound) {
		return time.Time{}, archive.ErrNotFound
	} else if err != nil {
		return time.Time{}, err
	}
	profile, err := s.profiles.Get(ctx, player)
	for _, listed := range profile.GetImports() {
		if listed.GetId() == id {
			return time.UnixMilli(listed.GetExpiresUnixMs()), nil
		}
	}
	return time.Now().Add(linkRetention), err
}

// Remove deletes an imported game and its analysis. Its caller takes it off any list.
func (s *Library) Remove(ctx context.Context, id string) error {
	if err := store.Delete(ctx, s.store, stored.AnalysisKey(id)); err != nil {
		return err
	}
	return store.Delete(ctx, s.store, key(id))
}
