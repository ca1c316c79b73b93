package node

import (
	"context"
	"maps"
	"slices"

	"github.com/rollroom/rollroom/server/internal/cluster"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
)

// place is a node's place in the cluster, from which it reaches what any node holds.
type place struct {
	members *membership.Members
	cluster cluster.Cluster
	jobs    *coordinator.Coordinator
}

// ID returns the name of this run in logs and leases.
func (p *place) ID() store.Node { return p.members.Self() }

// Healthy reports whether the node reaches the store and hears the other nodes.
func (p *place) Healthy() bool { return p.cluster.Healthy() }

// Survey says how every living node is doing.
func (p *place) Survey(ctx context.Context) cluster.Survey { return p.cluster.Survey(ctx) }

// LivePage lists games in play on all nodes, as [cluster.Cluster.LivePage] does.
func (p *place) LivePage(ctx context.Context, below string, count int, private bool) (_ []stage.Summary, whole bool) {
	return p.cluster.LivePage(ctx, below, count, private)
}

// Abort ends a game for the operator, wherever its room is.
func (p *place) Abort(ctx context.Context, game string) error {
	link, err := p.cluster.Visit(ctx, game, "", stage.Presence{}, unseeing{})
	if err != nil {
		return err
	}
	defer link.Leave()
	return link.Do(stage.Command{Verb: stage.Abort})
}

type unseeing struct{}

func (unseeing) Show(*stage.Scene, stage.Focus) {}
func (unseeing) Evicted()                       {}

func (p *place) watchOnline(players []string, show func(online []string)) (stop func()) {
	return p.cluster.WatchPlayers(players, func(online presence.Online) { show(slices.Collect(maps.Keys(online))) })
}
