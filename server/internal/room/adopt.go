package room

import (
	"errors"
	"hash/crc32"
	"slices"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	censusEvery     = 500 * time.Millisecond
	adoptionsAtOnce = 16
)

// adoptOrphans loads the rooms of dead nodes, so that bots move, flags fall and
// results are settled though nobody returns. This server's last run is such a node.
func (h *Hub) adoptOrphans() {
	reclaimed := h.members.Term(time.Now())
	for ok := true; ok; ok = wait.For(h.tasks.ctx, censusEvery) {
		if !h.Healthy() || h.leases.draining.Load() {
			continue
		}
		living, dead, err := h.members.Census(h.tasks.ctx)
		err = errors.Join(err, h.resolveDoubts())
		if term := h.members.Term(time.Now()); term != reclaimed && err == nil {
			if err = h.reclaim(); err == nil {
				reclaimed = term
			}
		}
		for _, node := range dead {
			err = errors.Join(err, h.adoptFrom(node, living))
		}
		if err != nil && h.Healthy() && !h.tasks.stopped() {
			h.log.Warn("the rooms of a dead node are not all adopted yet", zap.Error(err))
		}
	}
}

// adoptFrom takes this node's share of a dead node's rooms. Any that are missed
// because the living nodes have changed wait for the next census.
func (h *Hub) adoptFrom(dead store.Node, living []store.Node) error {
	orphans, err := h.store.Top(h.tasks.ctx, heldIndex(dead), 0, maxHeld)
	if err != nil {
		return err
	}
	if len(orphans) == 0 {
		h.log.Info("the rooms of a stopped node, or of an earlier run, are adopted", zap.Stringer("gone", dead))
		return h.members.Strike(h.tasks.ctx, dead)
	}
	share := slices.Index(living, h.members.Self())
	var adoptions errgroup.Group
	adoptions.SetLimit(adoptionsAtOnce)
	for _, orphan := range orphans {
		id := heldRoom(orphan.Member)
		if int(crc32.ChecksumIEEE([]byte(id))>>1)%len(living) != share {
			continue
		}
		adoptions.Go(func() error { return h.adopt(id, dead, orphan.Member) })
	}
	return adoptions.Wait()
}

// reclaim loads the rooms that this node's index lists and its memory lacks. A store that
// has lost writes may give a room back to a node that had let it go, and no other would run it.
func (h *Hub) reclaim() error {
	self := h.members.Self()
	listed, err := h.store.Top(h.tasks.ctx, heldIndex(self), 0, maxHeld)
	for _, entry := range listed {
		id := heldRoom(entry.Member)
		h.mu.Lock()
		_, loaded := h.rooms[id]
		h.mu.Unlock()
		if _, doubted := h.leases.doubts.Load(id); !loaded && !doubted {
			err = errors.Join(err, h.adopt(id, self, entry.Member))
		}
	}
	return err
}

// adopt sees that some node runs a room, and then takes its entry off a node's index.
func (h *Hub) adopt(id string, from store.Node, entry string) error {
	r, err := h.open(h.tasks.ctx, id, nil)
	switch {
	case err == nil && r.leaving(): // it may have gone to that very node, so the next census looks again
		return nil
	case errors.Is(err, ElsewhereError{from}): // it has come back, and needs its entry should it go again
		return nil
	case errors.Is(err, ElsewhereError{}), err != nil && !beyondReach(err):
		return err
	}
	return h.store.Unrank(h.tasks.ctx, heldIndex(from), entry)
}

func (h *Hub) resolveDoubts() error {
	for id, claimed := range h.leases.doubts.Range {
		lease, offered := claimed.(hold).lease, claimed.(hold).offered
		if offered != 0 {
			// The claim can still arrive, for as long as the node that made the offer keeps that lease.
			if held, err := h.store.Holder(h.tasks.ctx, id.(string)); held == offered || err != nil && !errors.Is(err, store.ErrNotFound) {
				continue
			}
		}
		if err := h.adopt(id.(string), lease.Node(), heldEntry(id.(string), lease)); err != nil {
			return err
		}
		h.leases.doubts.CompareAndDelete(id, claimed)
	}
	return nil
}
