package cluster

import (
	"context"
	"hash/crc32"
	"slices"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Create starts a game on one of the living nodes, unless it exists. It is for a job that
// starts many, which would else all run on the job's node. If the chosen node
// refuses or is slow, this one tries too, and the store lets only one of them win.
func (c *Cluster) Create(ctx context.Context, id string, opening []*stored.Event) error {
	if nodes := slices.DeleteFunc(slices.Clone(c.config.Members.Living()), release1.Runs); len(nodes) > 1 {
		entries, err := room.Encode(opening)
		if err != nil {
			return err
		}
		request := &wire.Message{Kind: &wire.Message_CreateRoom{CreateRoom: &wire.CreateRoom{Room: id, Opening: entries}}}
		if node := nodes[crc32.ChecksumIEEE([]byte(id))%uint32(len(nodes))]; node != c.config.Members.Self() {
			if answer, err := c.askBriefly(ctx, node, request); err == nil && failure(answer) == nil {
				return nil
			}
		}
	}
	return c.config.Hub.Create(ctx, id, opening)
}

func (c *callee) createRoom(request *wire.CreateRoom) error {
	opening, err := room.Decode(request.GetOpening())
	if err != nil {
		return err
	}
	ctx, cancel := withPatience()
	defer cancel()
	return c.cluster.config.Hub.Create(ctx, request.GetRoom(), opening)
}
