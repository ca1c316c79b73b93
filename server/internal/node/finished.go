package node

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/store"
)

// guardRetention sets aside a shorter time that has not been confirmed, since a slip of the hand would delete games.
func guardRetention(ctx context.Context, s store.Store, options *finished.Options, log *zap.Logger) error {
	keep, err := options.SafeKeep(ctx, s)
	if wanted := options.Wanted(); err == nil && keep != wanted {
		log.Warn("--keep-games is shorter than before, and is not applied; to delete the older games, add --confirm-keep-games "+spellKeep(wanted),
			zap.String("asked", spellKeep(wanted)), zap.String("kept", spellKeep(keep)))
	}
	options.Keep = keep
	return err
}

// spellKeep writes a time as the flags take it.
func spellKeep(keep time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case keep == finished.ForEver:
		return "0"
	case keep%day == 0:
		return fmt.Sprintf("%dd", keep/day)
	default:
		return keep.String()
	}
}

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
