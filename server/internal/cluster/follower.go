package cluster

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// spectatorsAtOnce follow rooms that have moved. The rest wait, so that a crowd does not hold up the players.
const spectatorsAtOnce = 16

// link is a place in a room on one node.
type link interface {
	room.Link
	// LeaveBriefly is Leave for a viewer who will be back through another node.
	LeaveBriefly()
}

// follower is a room.Link that goes where its room goes. Its viewer is evicted only by a fault.
type follower struct {
	cluster      *Cluster
	room, player string
	viewer       room.Viewer

	turn     chan struct{} // its holder owns the rest
	presence stage.Presence
	stay     *stay
	ended    bool // it has left, or lost the room
}

// stay is a follower's time with its room on one node, and the viewer that the room sees.
type stay struct {
	follower *follower
	link     link
	// epoch is what the room must show first, after a move. Only Show uses it.
	epoch uint32
	// astray says that it showed another: it has been through a fault, and lacks the viewer's focus.
	astray atomic.Bool
}

func (s *stay) Show(scene *stage.Scene, focus stage.Focus) {
	if s.epoch != 0 {
		s.astray.Store(scene.Stamp.Epoch != s.epoch)
		s.epoch = 0
	}
	if !s.astray.Load() {
		s.follower.viewer.Show(scene, focus)
	}
}

func (s *stay) Evicted() { s.follower.viewer.Evicted() }

// Moved implements room.Follower.
func (s *stay) Moved(move room.Move, seated bool) {
	f := s.follower
	f.cluster.tasks.Go(func() {
		if !seated {
			f.cluster.moves.following <- struct{}{}
			defer func() { <-f.cluster.moves.following }()
		}
		f.acquire()
		defer f.release()
		if f.stay == s {
			f.follow(move)
		}
	})
}

func (f *follower) acquire() { f.turn <- struct{}{} }
func (f *follower) release() { <-f.turn }

// follow links to the room where it has gone, or evicts the viewer.
func (f *follower) follow(move room.Move) {
	if f.ended {
		return
	}
	ctx, cancel := withPatience()
	defer cancel()
	next, err := f.join(ctx, move)
	if err == nil && next.astray.Load() {
		next.link.Leave()
		err = room.ErrInDoubt
	}
	f.stay.link.Leave()
	if f.ended = err != nil; f.ended {
		f.viewer.Evicted()
	} else {
		f.stay = next
	}
}

// join finds the room, starting where it has moved to, if it has.
func (f *follower) join(ctx context.Context, move room.Move) (_ *stay, err error) {
	next := &stay{follower: f, epoch: move.Epoch}
	next.link, err = f.cluster.find(ctx, move.Node, visitor{f.room, f.player, f.presence, next})
	return next, err
}

func (f *follower) Do(command stage.Command) error {
	f.acquire()
	defer f.release()
	for !f.ended {
		err := f.stay.link.Do(command)
		if err == nil {
			return nil
		}
		moved, ok := errors.AsType[room.MovedError](err)
		if !ok {
			return err
		}
		f.follow(moved.Move)
	}
	return room.ErrInDoubt
}

// Attend may be lost on a room that is moving, but following it brings the presence along.
func (f *follower) Attend(presence stage.Presence) {
	f.acquire()
	defer f.release()
	if f.presence = presence; !f.ended {
		f.stay.link.Attend(presence)
	}
}

func (f *follower) LastInput(run uint32) (uint32, error) {
	f.acquire()
	defer f.release()
	if f.ended {
		return 0, room.ErrInDoubt
	}
	return f.stay.link.LastInput(run)
}

func (f *follower) Leave() {
	f.acquire()
	defer f.release()
	switch {
	case f.ended:
	case f.cluster.moves.draining.Load():
		f.stay.link.LeaveBriefly()
	default:
		f.stay.link.Leave()
	}
	f.ended = true
}
