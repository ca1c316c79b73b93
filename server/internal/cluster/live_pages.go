package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// restPerRoom spaces the readings of a node's rooms, as each takes every room's lock. A node
// with 20,000 reads them once a second however often it is asked, and a quiet one every time.
const restPerRoom = 50 * time.Microsecond

// LivePage returns up to count games in play on any node, in descending order of id, from
// those below an id or, with none, from all. They are those that Live chooses from, or with
// private, every one. A node that does not answer is left out, and whole is then false.
// A node of release 1 gives only what it would for Live.
func (c *Cluster) LivePage(ctx context.Context, below string, count int, private bool) (_ []stage.Summary, whole bool) {
	games, whole := c.gamesEverywhere(ctx, &wire.ListGames{Page: &wire.GamePage{Below: below, Count: uint32(count), Private: private}})
	games = slices.DeleteFunc(games, func(game stage.Summary) bool { return below != "" && game.ID >= below })
	slices.SortFunc(games, func(a, b stage.Summary) int { return cmp.Compare(b.ID, a.ID) })
	games = slices.CompactFunc(games, func(a, b stage.Summary) bool { return a.ID == b.ID }) // it is moving
	return games[:min(len(games), count)], whole
}

func (c *Cluster) pageHere(page *wire.GamePage) (games []stage.Summary) {
	for _, scene := range c.playing.read(c.config.Hub.Scenes) {
		if len(games) == int(page.GetCount()) {
			break
		}
		if (page.GetBelow() == "" || scene.ID < page.GetBelow()) && (page.GetPrivate() || isLive(scene)) {
			games = append(games, scene.Summary)
		}
	}
	return games
}

// playingList is a recent list of this node's games in play, in descending order of id.
type playingList struct {
	turn   sync.Mutex
	scenes []*stage.Scene
	until  time.Time
}

// read returns a slice that nobody may change.
func (l *playingList) read(rooms func() []*stage.Scene) []*stage.Scene {
	l.turn.Lock()
	defer l.turn.Unlock()
	if time.Now().Before(l.until) {
		return l.scenes
	}
	all := rooms()
	l.until = time.Now().Add(time.Duration(len(all)) * restPerRoom)
	l.scenes = slices.DeleteFunc(all, func(scene *stage.Scene) bool { return !inPlay(scene) })
	slices.SortFunc(l.scenes, func(a, b *stage.Scene) int { return cmp.Compare(b.ID, a.ID) })
	return l.scenes
}

// inPlay reports whether a room has a game that has started and not ended.
func inPlay(scene *stage.Scene) bool {
	phase := scene.Table.GetPhase()
	return scene.Study == nil && phase != pb.Phase_PHASE_WAITING && phase != pb.Phase_PHASE_OVER
}
