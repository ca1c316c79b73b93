package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

const (
	maxLive = 20
	// ratingPerViewer is how much one spectator counts in choosing the best game.
	ratingPerViewer = 20
)

// Live returns the listed games that are being played, best first. Nobody may
// change the slice. It comes from the nodes' memory, so it needs no repair.
func (c *Cluster) Live(ctx context.Context) []stage.Summary {
	ctx = context.WithoutCancel(ctx) // a caller who leaves must not spoil the answer for the others
	return c.live.get(func() []stage.Summary { return best(append(c.liveElsewhere(ctx), c.liveHere()...)) })
}

// liveElsewhere leaves out the nodes that do not answer.
func (c *Cluster) liveElsewhere(ctx context.Context) []stage.Summary {
	living := c.config.Members.Living()
	lists := make([][]stage.Summary, len(living))
	var asking sync.WaitGroup
	for i, node := range living {
		if node == c.config.Members.Self() {
			continue
		}
		asking.Go(func() {
			if answer, err := c.askBriefly(ctx, node, &wire.Message{Kind: &wire.Message_ListGames{ListGames: &wire.ListGames{}}}); err == nil {
				lists[i] = wire.Each(answer.GetGames(), unpackSummary)
			}
		})
	}
	asking.Wait()
	return slices.Concat(lists...)
}

func (c *Cluster) liveHere() []stage.Summary {
	var games []stage.Summary
	for _, scene := range c.config.Hub.Scenes() {
		if isLive(scene) {
			games = append(games, scene.Summary)
		}
	}
	return best(games)
}

func isLive(scene *stage.Scene) bool {
	view := scene.Table
	return scene.Setup.GetListed() && view.GetPhase() != pb.Phase_PHASE_WAITING && view.GetPhase() != pb.Phase_PHASE_OVER &&
		view.GetWhite().GetConnected() && view.GetBlack().GetConnected()
}

func best(games []stage.Summary) []stage.Summary {
	slices.SortFunc(games, func(a, b stage.Summary) int {
		return cmp.Or(cmp.Compare(appeal(b), appeal(a)), cmp.Compare(a.ID, b.ID))
	})
	games = slices.CompactFunc(games, func(a, b stage.Summary) bool { return a.ID == b.ID })
	return slices.Clone(games[:min(len(games), maxLive)])
}

// appeal prefers strong players and a crowd.
func appeal(game stage.Summary) float64 {
	return (game.White.GetRating().GetValue()+game.Black.GetRating().GetValue())/2 + float64(ratingPerViewer*game.Audience)
}
