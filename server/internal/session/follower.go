package session

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

// followRetry spaces the attempts to enter a game that has turned a follower away, as each reads the store.
const followRetry = 15 * time.Second

// follower feeds ui.Followed. The nodes tell it what the player is playing. It
// reads the store when it starts and once for each of their public games.
type follower struct {
	s       *Session
	feed    ui.Followed
	playing atomic.Pointer[string] // the id of the player's game, or empty
	unwatch func()                 // nil until it has started

	tournament string // of the game last shown, if any
	barredFrom string // a game that turned out not to be for the follower
	retryAt    time.Time
}

func (f *follower) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s := f.s
	if f.unwatch == nil {
		if _, err := f.mayFollow(ctx); err != nil {
			return 0, err
		}
		f.unwatch = s.host.Cluster.WatchPlayers([]string{f.feed.Player}, func(online presence.Online) {
			f.playing.Store(new(online[f.feed.Player]))
		})
	}
	game, scene := *f.playing.Load(), s.scene()
	if scene != nil {
		f.tournament = scene.Setup.GetTournament()
	}
	if scene != nil && (worthWatching(scene) || scene.ID == game && scene.Result == nil) {
		return liveEvery, nil
	}
	entered, err := f.enter(ctx, game)
	if scene != nil && !entered {
		s.with(func(d *device.Device) { d.Leave(time.Now()) })
	}
	return liveEvery, err
}

// enter shows a game, if it is one that the follower may see.
func (f *follower) enter(ctx context.Context, id string) (entered bool, _ error) {
	s := f.s
	if id == "" || id == f.barredFrom || time.Now().Before(f.retryAt) {
		return false, nil
	}
	game, found := s.host.Cluster.Glances(ctx, []string{id})[id]
	if !found || game.Result != nil || s.plays(game.Draft) {
		return false, nil
	}
	if allowed, err := f.maySee(ctx, game.Setup); err != nil {
		return false, err
	} else if !allowed {
		f.barredFrom = id
		return false, nil
	}
	if err := s.enter(ctx, id, 0, nil); err != nil {
		f.retryAt = time.Now().Add(followRetry)
		s.logFailure(err)
		s.explain(err)
		return false, nil
	}
	return true, nil
}

// maySee allows an unlisted game only if its tournament is public, or is the one that the follower was watching.
func (f *follower) maySee(ctx context.Context, game *stored.Setup) (bool, error) {
	if id := game.GetTournament(); !game.GetListed() && (id == "" || id != f.tournament) {
		event, err := f.s.host.Tournaments.Get(ctx, id)
		if errors.Is(err, tournament.ErrNotFound) {
			return false, nil
		} else if err != nil || !event.GetHead().GetPublic() {
			return false, err
		}
	}
	return f.mayFollow(ctx)
}

// mayFollow reads the player's profile, shows their name, and reports whether neither has blocked the other.
func (f *follower) mayFollow(ctx context.Context) (bool, error) {
	profile, err := f.s.host.Players.Get(ctx, f.feed.Player)
	gone := errors.Is(err, store.ErrNotFound)
	if err != nil && !gone {
		return false, err
	}
	give(f.s, f.feed, ui.Followee{Name: profile.GetName(), Gone: gone})
	viewer := f.s.viewer()
	return !gone && !profile.Blocks(viewer.Player) && !viewer.Profile.Blocks(f.feed.Player), nil
}

func (f *follower) stop(context.Context) {
	if f.unwatch != nil {
		f.unwatch()
	}
}
