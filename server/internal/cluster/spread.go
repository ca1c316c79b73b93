package cluster

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// maxAsked bounds what a game costs a cluster whose nodes are all strained.
const maxAsked = 4

// Create starts a game on one of the living nodes, unless it exists. It is for a job that starts
// many, which would else all run on the job's node. A strained node is passed over for the next. If
// one refuses for another reason or is slow, this one tries too, and the store lets only one of them win.
func (c *Cluster) Create(ctx context.Context, id string, opening []*stored.Event) error {
	nodes := slices.DeleteFunc(slices.Clone(c.config.Members.Living()), release1.Runs)
	for i := range min(len(nodes), maxAsked) {
		node := nodes[(crc32.ChecksumIEEE([]byte(id))+uint32(i))%uint32(len(nodes))]
		err := c.createOn(ctx, node, id, opening)
		if errors.Is(err, text.ErrBusy) {
			continue
		}
		if err == nil || node == c.config.Members.Self() {
			return err
		}
		break
	}
	return c.config.Hub.Create(ctx, id, opening)
}

func (c *Cluster) createOn(ctx context.Context, node store.Node, id string, opening []*stored.Event) error {
	if node == c.config.Members.Self() {
		return c.config.Hub.Create(ctx, id, opening)
	}
	entries, err := room.Encode(opening)
	if err != nil {
		return err
	}
	answer, err := c.askBriefly(ctx, node, &wire.Message{Kind: &wire.Message_CreateRoom{CreateRoom: &wire.CreateRoom{Room: id, Opening: entries}}})
	if err != nil {
		return err
	}
	return failure(answer)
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
