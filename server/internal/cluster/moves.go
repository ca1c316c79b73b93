package cluster

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// farewellPatience is how long a drained node waits for the viewers on others to follow its rooms.
	farewellPatience = 2 * time.Second
	farewellCheck    = 5 * time.Millisecond
)

// moves is what a node keeps for the rooms that change nodes.
type moves struct {
	draining  atomic.Bool
	guests    atomic.Int64  // viewers on other nodes who are linked to rooms here
	following chan struct{} // a place for each spectator who may be following a room
}

// Drain leaves the node with nothing that anyone waits for. sendOn must have its clients
// reconnect elsewhere. That comes first, so that each room can then go to where its players are.
func (c *Cluster) Drain(ctx context.Context, sendOn func(context.Context)) {
	c.moves.draining.Store(true)
	c.config.Hub.Retire()
	if len(c.heirs()) > 0 {
		sendOn(ctx)
		_, _, _ = c.config.Members.Census(ctx) // that may have taken seconds; after a failure the last census stands
	}
	c.config.Hub.Drain(ctx, c.heirs())

	ctx, cancel := context.WithTimeout(ctx, farewellPatience)
	defer cancel()
	for c.moves.guests.Load() > 0 && wait.For(ctx, farewellCheck) {
		continue
	}
}

// heirs returns the other nodes that know how to take a room.
func (c *Cluster) heirs() []store.Node {
	return slices.DeleteFunc(slices.Clone(c.config.Members.Living()), func(node store.Node) bool {
		return node == c.config.Members.Self() || release1.Runs(node)
	})
}

func (c *Cluster) stopping() bool { return c.config.Stopping != nil && c.config.Stopping() }

// Carry implements room.Carry. A node that is about to drain keeps its rooms until it does.
func (c *Cluster) Carry(ctx context.Context, to store.Node, parcel room.Parcel) error {
	if c.stopping() && !c.moves.draining.Load() {
		return room.ErrDeclined
	}
	take := &wire.TakeRoom{Room: parcel.Room, Lease: uint64(parcel.Lease), Handover: packHandover(parcel.Handover), Urgent: parcel.Urgent}
	answer, err := c.call(to).ask(ctx, &wire.Message{Kind: &wire.Message_TakeRoom{TakeRoom: take}})
	switch {
	case err != nil:
		return err
	case answer.GetDeclined():
		return room.ErrDeclined
	default:
		return failure(answer)
	}
}

func (c *callee) takeRoom(request *wire.TakeRoom, answer *wire.Reply) error {
	ctx, cancel := withPatience()
	defer cancel()
	err := room.ErrDeclined
	if !c.cluster.stopping() {
		err = c.cluster.config.Hub.Take(ctx, room.Parcel{
			Room: request.GetRoom(), Lease: store.Lease(request.GetLease()), Handover: unpackHandover(request.GetHandover()), Urgent: request.GetUrgent(),
		})
	}
	if answer.Declined = errors.Is(err, room.ErrDeclined); answer.GetDeclined() {
		return nil
	}
	return err
}
