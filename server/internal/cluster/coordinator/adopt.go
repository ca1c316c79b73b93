package coordinator

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const watchEvery = 250 * time.Millisecond

// adoptOrphans wakes every job at work whenever the living nodes have changed,
// which they have when this one starts. Those of dead nodes are thereby claimed.
func (c *Coordinator) adoptOrphans() {
	var sweptFor []store.Node
	for ok := true; ok; ok = wait.For(c.ctx, watchEvery) {
		if living := c.config.Members.Living(); !slices.Equal(living, sweptFor) && c.sweep() == nil {
			sweptFor = living
		}
	}
}

func (c *Coordinator) sweep() error {
	ctx, cancel := context.WithTimeout(c.ctx, stepPatience)
	defer cancel()
	jobs, err := c.leases.atWork(ctx)
	for _, job := range append(jobs, c.standing...) {
		c.Wake(job)
	}
	return err
}
