package cluster

import (
	"context"
	"slices"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
)

// gatherFrom is the size of the smallest cluster in which a gatherer saves enough to be worth its staler answers.
const gatherFrom = 4

// askGatherer puts a question about the whole cluster to its lowest node, so that each
// node need not ask every other. It returns nil if this node must ask them itself.
// Nodes may disagree on who is lowest, but a question only moves down, so it never circles.
func (c *Cluster) askGatherer(ctx context.Context, question *wire.Message) *wire.Reply {
	living := c.config.Members.Living()
	if len(living) < gatherFrom {
		return nil
	}
	gatherer := living[slices.IndexFunc(living, func(node store.Node) bool { return !release1.Runs(node) })]
	if gatherer == c.config.Members.Self() {
		return nil
	}
	answer, err := c.askBriefly(ctx, gatherer, question)
	if err != nil || failure(answer) != nil {
		return nil
	}
	return answer
}
