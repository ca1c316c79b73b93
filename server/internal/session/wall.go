package session

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// wall feeds ui.WallGames.
type wall struct {
	s       *Session
	feed    ui.WallGames
	source  wallSource
	places  wallPlaces
	leaders []ui.Leader // as last shown
}

func newWall(s *Session, feed ui.WallGames) *wall {
	w := &wall{s: s, feed: feed, source: bestGames{s}, places: make(wallPlaces, ui.WallPlaces)}
	if feed.Friends {
		w.source = newFriendsGames(s)
	} else if feed.Tournament != "" {
		w.source, w.places = leadingGames{s, feed.Tournament}, w.places[:tournamentPlaces]
	}
	return w
}

func (w *wall) refresh(ctx context.Context, news bool) (time.Duration, error) {
	if w.s.scene() != nil && !w.places.empty() { // an empty one may have been reopened under its game, and must be ready for Back
		return liveEvery, nil
	}
	var shown ui.Wall
	candidates, err := w.source.games(ctx, &shown)
	if err != nil {
		return 0, err
	}
	candidates = w.places.newcomers(candidates)
	glances := w.s.host.Cluster.Glances(ctx, slices.Concat(w.places.games(), candidates))
	maps.DeleteFunc(glances, func(_ string, game stage.Glance) bool { return !w.mayShow(game) })
	if w.places.update(glances, candidates, time.Now()) || news || !slices.Equal(shown.Leaders, w.leaders) {
		shown.Places, w.leaders = w.places.shown(), shown.Leaders
		give(w.s, w.feed, shown)
	}
	return liveEvery, nil
}

// mayShow keeps a tournament's unlisted games to its own wall.
func (w *wall) mayShow(game stage.Glance) bool {
	return game.Setup.GetListed() || w.feed.Tournament != "" && game.Setup.GetTournament() == w.feed.Tournament
}

func (w *wall) stop(ctx context.Context) { w.source.stop(ctx) }
