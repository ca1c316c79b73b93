package cluster

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
)

// ReloadRoomsOf has every node load again the rooms that name a player, and fails
// unless all have. Release 1 knows of no deleted players, so it is not asked.
func (c *Cluster) ReloadRoomsOf(ctx context.Context, player string) error {
	living, _, err := c.config.Members.Census(ctx)
	if err != nil {
		return err
	}
	var nodes errgroup.Group
	nodes.Go(func() error { return c.config.Hub.ReloadRoomsOf(ctx, player) })
	for _, node := range living {
		if node == c.config.Members.Self() || release1.Runs(node) {
			continue
		}
		nodes.Go(func() error {
			answer, err := c.call(node).ask(ctx, &wire.Message{Kind: &wire.Message_ReloadRooms{ReloadRooms: &wire.ReloadRooms{Player: player}}})
			if err != nil {
				return err
			}
			return failure(answer)
		})
	}
	return nodes.Wait()
}
