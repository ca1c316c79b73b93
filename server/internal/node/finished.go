package node

import (
	"context"
	"slices"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

// maintainFinished comes after the coordinator is made, and before that starts.
func (n *Node) maintainFinished(rules games.Library) (stop func()) {
	n.Metrics.BeforeScrape(func(ctx context.Context) {
		if backlog, err := n.Finished.Backlog(ctx); err == nil {
			n.Metrics.ArchiveBacklog.Set(float64(backlog))
		}
	})
	return n.Finished.Maintain(finished.Upkeep{
		Jobs: n.jobs, Rules: rules, Log: n.log,
		Release1Runs: func() bool { return slices.ContainsFunc(n.members.Living(), release1.Runs) },
	})
}
