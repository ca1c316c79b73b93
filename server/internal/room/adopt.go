package room

import (
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/wait"
)

const (
	censusEvery     = 500 * time.Millisecond
	adoptionsAtOnce = 16
)

// adoptOrphans loads the rooms of dead nodes, so that bots move, flags fall and
// results are settled though nobody returns. This server's last run is such a node.
func (h *Hub) adoptOrphans() {
	for ok := true; ok; ok = wait.For(h.ctx, censusEvery) {
		if !h.Healthy() || h.draining.Load() {
			continue
		}
		living, dead, err := h.roster.Census(h.ctx)
		for _, node := range dead {
			err = errors.Join(err, h.adoptFrom(node, living))
		}
		if err != nil && h.Healthy() && h.ctx.Err() == nil {
			h.log.Warn("the rooms of a dead node are not all adopted yet", zap.Error(err))
		}
	}
}

// adoptFrom takes this node's share. What a change in the living leaves over waits for the next census.
func (h *Hub) adoptFrom(dead store.Node, living []store.Node) error {
	orphans, err := h.store.Top(h.ctx, heldIndex(dead), 0, maxHeld)
	share := slices.Index(living, h.roster.Self())
	if err != nil || share < 0 {
		return err
	}
	if len(orphans) == 0 {
		h.log.Info("a node has gone, and its rooms are adopted", zap.Stringer("gone", dead))
		return h.roster.Strike(h.ctx, dead)
	}
	var adoptions errgroup.Group
	adoptions.SetLimit(adoptionsAtOnce)
	for _, orphan := range orphans {
		id := orphan.Member[:max(strings.LastIndexByte(orphan.Member, ' '), 0)]
		if int(crc32.ChecksumIEEE([]byte(id))>>1)%len(living) != share {
			continue
		}
		adoptions.Go(func() error {
			if _, err := h.open(h.ctx, id, nil); err != nil && !beyondReach(err) {
				return err
			}
			return h.store.Unrank(h.ctx, heldIndex(dead), orphan.Member)
		})
	}
	return adoptions.Wait()
}
