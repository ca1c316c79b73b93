package moderation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	maxFound      = 50
	maxQueryBytes = 200
)

// Find returns the player with an id. Failing that, it reads the whole store for those
// whose names hold the text or its look-alike, and returns up to 50: the shortest
// names first, and of those the highest rated.
func (d *Desk) Find(ctx context.Context, query string) ([]Player, error) {
	key := names.Key(query)
	if key == "" || len(query) > maxQueryBytes {
		return nil, fmt.Errorf("%w: give a player's id, or a part of their name with a letter or digit in it", ErrInvalid)
	}
	if profile, err := d.players.Get(ctx, query); err == nil {
		return []Player{DescribePlayer(query, profile)}, nil
	} else if !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var found []Player
	err := d.players.Each(ctx, func(id string, profile *stored.Profile) {
		name := profile.GetName()
		matches := strings.Contains(name, query) || strings.Contains(names.Key(name), key)
		if matches && !slices.ContainsFunc(found, func(p Player) bool { return p.ID == id }) {
			found = append(found, DescribePlayer(id, profile))
			slices.SortFunc(found, closestFirst)
			found = found[:min(len(found), maxFound)]
		}
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%w: no player has the id or name %q", ErrNotFound, query)
	}
	return found, err
}

func closestFirst(a, b Player) int {
	return cmp.Or(len(a.Name)-len(b.Name), b.Rating-a.Rating, cmp.Compare(a.ID, b.ID))
}
