package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// movePatience is how long a room stands still for a node that may be taking it.
const movePatience = 2 * time.Second

var (
	// ErrDeclined says that a node has not taken a room, and will not.
	ErrDeclined = errors.New("the node declines the room")

	errUnfit = errors.New("the room is not running")
)

// Parcel is a room on its way to another node, which reads the log from the store.
type Parcel struct {
	Room     string
	Lease    store.Lease // the sender's, which the taker may replace
	Handover reducer.Handover
	// Urgent says that the sender is stopping. Like a dead node's, its rooms are taken beyond any limit on new games.
	Urgent bool
}

// Carry gives a parcel to the Take of another node's hub. After any error but ErrDeclined, that node may have the room.
type Carry func(ctx context.Context, to store.Node, parcel Parcel) error

// Move says where a room has gone. It has lost nothing if it shows the same epoch there.
type Move struct {
	Node  store.Node
	Epoch uint32
}

// MovedError is an ErrInDoubt with no doubt: the room has moved, and never saw the command.
type MovedError struct{ Move }

func (e MovedError) Error() string { return "the room has moved to node " + e.Node.String() }
func (MovedError) Unwrap() error   { return ErrInDoubt }

// Take runs a room that another node has stopped for this one.
func (h *Hub) Take(ctx context.Context, parcel Parcel) error {
	for h.Healthy() && !h.leases.draining.Load() {
		r, isNew, err := h.reserve(parcel.Room, !parcel.Urgent)
		if err != nil {
			break
		}
		if isNew {
			r.start(origin{parcel: &parcel})
			return r.first.err
		}
		select { // a visitor may be finding out that the room is on the other node
		case <-r.first.done:
		case <-ctx.Done():
			return ErrDeclined
		}
		if r.first.err == nil {
			break
		}
	}
	return ErrDeclined
}

// moveTo hands the room to a node, and tells its viewers to follow. Meanwhile all that would
// change it waits. If the node declines, it runs on; any other failure is a fault, which pauses it.
func (r *room) moveTo(ctx context.Context, node store.Node) error {
	parcel, stoppedAt, err := r.standStill()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, movePatience)
	defer cancel()
	err = r.hub.options.Carry(ctx, node, parcel)

	r.mu.Lock()
	defer r.unlock()
	r.moving = false
	r.committed.Broadcast()
	switch {
	case err == nil:
		r.hub.leases.unlist(r.id, r.tenure.hold)
		r.audience.latest.moved = &Move{Node: node, Epoch: parcel.Handover.Stamp.Epoch}
		r.close()
	case !errors.Is(err, ErrDeclined):
		r.pauseSince(stoppedAt, fmt.Errorf("move to node %v: %w", node, err))
	}
	return err
}

// standStill stops a room between two changes, and packs it.
func (r *room) standStill() (parcel Parcel, at time.Time, _ error) {
	r.mu.Lock()
	defer r.unlock()
	r.awaitCommit()
	err := r.run(func(t reducer.Reducer, now time.Time) ([]*stored.Event, error) {
		parcel, at = Parcel{Room: r.id, Lease: r.tenure.hold.lease, Handover: t.Handover(now), Urgent: r.hub.leases.draining.Load()}, now
		return nil, nil
	})
	if err != nil {
		return parcel, at, errUnfit
	}
	r.moving = true
	return parcel, at, nil
}

// awaitMove comes before a change in who is linked, which must reach the reducer in the order that it was made.
func (r *room) awaitMove() {
	for r.moving {
		r.committed.Wait()
	}
}

// leaving reports whether the room is on its way out of this node, or has gone.
func (r *room) leaving() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.moving || r.closed
}
