package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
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
	return c.live.get(func() []stage.Summary {
		if answer := c.askGatherer(ctx, &wire.Message{Kind: &wire.Message_ListGames{ListGames: &wire.ListGames{Everywhere: true}}}); answer != nil {
			return wire.Each(answer.GetGames(), unpackSummary)
		}
		games, _ := c.gamesEverywhere(ctx, &wire.ListGames{})
		return best(games)
	})
}

// gamesEverywhere puts one question to every node, and reports whether all answered.
func (c *Cluster) gamesEverywhere(ctx context.Context, question *wire.ListGames) (_ []stage.Summary, whole bool) {
	replies, whole := c.askOthers(ctx, question)
	games := c.listGames(question)
	for _, reply := range replies {
		games = append(games, wire.Each(reply.GetGames(), unpackSummary)...)
	}
	return games, whole
}

// askOthers asks the other nodes all at once. The reply of one that does not answer is nil.
func (c *Cluster) askOthers(ctx context.Context, question *wire.ListGames) (_ []*wire.Reply, whole bool) {
	others := slices.DeleteFunc(slices.Clone(c.config.Members.Living()), func(node store.Node) bool { return node == c.config.Members.Self() })
	replies := make([]*wire.Reply, len(others))
	var asking sync.WaitGroup
	for i, node := range others {
		asking.Go(func() {
			reply, err := c.askBriefly(ctx, node, &wire.Message{Kind: &wire.Message_ListGames{ListGames: question}})
			if err == nil && reply.GetRefusal() == nil {
				replies[i] = reply
			}
		})
	}
	asking.Wait()
	return replies, !slices.Contains(replies, nil)
}

// listGames is this node's answer.
func (c *Cluster) listGames(question *wire.ListGames) []stage.Summary {
	if page := question.GetPage(); page != nil {
		return c.pageHere(page)
	}
	return c.liveHere()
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
