package cluster

import (
	"context"
	"maps"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

const (
	// maxGlances is how many games the viewers on one node can glance at. A further one has to wait for a place.
	maxGlances = 2048
	// glanceWantedFor is how long a game is still fetched after it was last asked for.
	glanceWantedFor = 3 * cacheFresh
)

// Glances returns some games as their spectators see them, by id. It leaves out one that is private, deserted, not
// started or in no node's memory. All callers share one fetch a second, and a game's first caller fetches it at once.
func (c *Cluster) Glances(ctx context.Context, games []string) map[string]stage.Glance {
	ctx = context.WithoutCancel(ctx) // a caller who leaves must not spoil the answer for the others
	return c.glances.get(games, func(games []string) []stage.Glance {
		replies, _ := c.askOthers(ctx, &wire.ListGames{GlanceAt: games})
		glances := c.glancesHere(games)
		for _, reply := range replies {
			glances = append(glances, wire.Each(reply.GetGlances(), unpackGlance)...)
		}
		return glances
	})
}

func (c *Cluster) glancesHere(games []string) (glances []stage.Glance) {
	for _, game := range games {
		if scene := c.config.Hub.Watched(game); scene != nil && onShow(scene) {
			glances = append(glances, scene.Glance())
		}
	}
	return glances
}

func onShow(scene *stage.Scene) bool {
	public := scene.Setup.GetListed() || scene.Setup.GetTournament() != ""
	return public && scene.Study == nil && scene.Table.GetPhase() != pb.Phase_PHASE_WAITING && !scene.Deserted()
}

func packGlance(g stage.Glance) *wire.Glance {
	return &wire.Glance{Summary: packSummary(g.Summary), Board: g.Board}
}

func unpackGlance(w *wire.Glance) stage.Glance {
	return stage.Glance{Summary: unpackSummary(w.GetSummary()), Board: w.GetBoard()}
}

// glanceCache holds the games that a node's viewers have lately asked for.
type glanceCache struct {
	turn      chan struct{} // held by whoever reads or renews it
	askedAt   map[string]time.Time
	found     map[string]stage.Glance
	renewedAt time.Time
}

func newGlanceCache() glanceCache {
	return glanceCache{turn: make(chan struct{}, 1), askedAt: map[string]time.Time{}, found: map[string]stage.Glance{}}
}

func (c *glanceCache) get(games []string, fetch func([]string) []stage.Glance) map[string]stage.Glance {
	if len(games) == 0 {
		return nil
	}
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	due, stale := c.want(games), time.Since(c.renewedAt) >= cacheFresh
	if stale {
		maps.DeleteFunc(c.askedAt, func(_ string, at time.Time) bool { return time.Since(at) > glanceWantedFor })
		clear(c.found)
		due = slices.Collect(maps.Keys(c.askedAt))
	}
	if len(due) > 0 {
		for _, glance := range fetch(due) {
			c.found[glance.ID] = glance
		}
	}
	if stale {
		c.renewedAt = time.Now()
	}
	glances := make(map[string]stage.Glance, len(games))
	for _, game := range games {
		if glance, ok := c.found[game]; ok {
			glances[game] = glance
		}
	}
	return glances
}

// want notes that some games are asked for, and returns those that are new.
func (c *glanceCache) want(games []string) (added []string) {
	for _, game := range games {
		if _, known := c.askedAt[game]; !known {
			if len(c.askedAt) >= maxGlances {
				continue
			}
			added = append(added, game)
		}
		c.askedAt[game] = time.Now()
	}
	return added
}
