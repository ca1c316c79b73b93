package coordinator

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	index = "jobs"
	// maxJobs may be at work at once. Beyond it, the oldest is not adopted.
	maxJobs = 10_000
)

// leases say which node holds each job. A lease lasts while its node is alive,
// so holding one costs nothing. The index lists the jobs that are not at rest.
type leases struct {
	store   store.Store
	members Members
}

func leaseKey(job Job) string { return "job/" + job.String() }

// claim takes a job unless another living node has it, and returns its holder.
func (l leases) claim(ctx context.Context, job Job) (holder store.Node, _ error) {
	err := store.Update(ctx, l.store, leaseKey(job), 0, func(held []byte) ([]byte, error) {
		holder, _ = store.ParseNode(string(held))
		alive, err := l.members.Alive(ctx, holder)
		if !alive {
			holder = l.members.Self()
		}
		return []byte(holder.String()), err
	})
	if err != nil || holder != l.members.Self() {
		return holder, err
	}
	return holder, l.store.Rank(ctx, index, job.String(), float64(time.Now().Unix()), maxJobs)
}

// release puts a job to rest. The entry goes first, so that it cannot be the next holder's.
func (l leases) release(ctx context.Context, job Job) error {
	if err := l.store.Unrank(ctx, index, job.String()); err != nil {
		return err
	}
	return l.store.Swap(ctx, leaseKey(job), []byte(l.members.Self().String()), nil, 0)
}

// atWork returns the jobs that are not at rest.
func (l leases) atWork(ctx context.Context) (jobs []Job, _ error) {
	listed, err := l.store.Top(ctx, index, 0, maxJobs)
	for _, entry := range listed {
		jobs = append(jobs, ParseJob(entry.Member))
	}
	return jobs, err
}
