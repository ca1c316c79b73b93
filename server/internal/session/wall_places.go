package session

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

const (
	// resultStays is how long a finished game keeps its place on a wall.
	resultStays = 5 * time.Second
	// missingStays is how long one does that no node answers for. It outlasts a room's move from a dead node.
	missingStays = 10 * time.Second
)

// wallPlaces keeps each game of a wall in one place for as long as it is there.
type wallPlaces []wallPlace

type wallPlace struct {
	game  stage.Glance // zero while the place is vacant
	until time.Time
}

func (p wallPlaces) games() (ids []string) {
	for _, place := range p {
		if place.game.ID != "" {
			ids = append(ids, place.game.ID)
		}
	}
	return ids
}

func (p wallPlaces) empty() bool { return len(p.games()) == 0 }

// newcomers returns those of some games that have no place.
func (p wallPlaces) newcomers(ids []string) []string {
	placed := p.games()
	return slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(placed, id) })
}

// update takes new glances, gives vacant places to the first newcomers that are in play, and reports whether the wall looks different.
func (p wallPlaces) update(glances map[string]stage.Glance, newcomers []string, now time.Time) (changed bool) {
	newcomers = slices.DeleteFunc(newcomers, func(id string) bool { return glances[id].ID == "" || glances[id].Result != nil })
	for i := range p {
		place, before := &p[i], p[i].game
		if game, found := glances[before.ID]; found && before.Result == nil {
			place.show(game, now)
		}
		if !now.Before(place.until) {
			*place = wallPlace{}
			if len(newcomers) > 0 {
				place.show(glances[newcomers[0]], now)
				newcomers = newcomers[1:]
			}
		}
		changed = changed || !lookAlike(before, place.game)
	}
	return changed
}

func (p *wallPlace) show(game stage.Glance, now time.Time) {
	p.game, p.until = game, now.Add(missingStays)
	if game.Result != nil {
		p.until = now.Add(resultStays)
	}
}

func lookAlike(a, b stage.Glance) bool {
	return a.ID == b.ID && proto.Equal(a.Result, b.Result) && proto.Equal(a.Board, b.Board) &&
		a.White.GetName() == b.White.GetName() && a.Black.GetName() == b.Black.GetName()
}

func (p wallPlaces) shown() (games [ui.WallPlaces]stage.Glance) {
	for i, place := range p {
		games[i] = place.game
	}
	return games
}
