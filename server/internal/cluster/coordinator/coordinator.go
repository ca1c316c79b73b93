// Package coordinator runs work that belongs to no connection and no room, such
// as pairing a queue. A job runs on one node at a time, and passes to another if
// that node dies.
//
// A job keeps its state in the store and changes it by compare-and-swap. The
// lease only spares work: a node that has stalled may take one step too many.
package coordinator

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	stepPatience = 5 * time.Second
	retryAfter   = time.Second
)

// Step does what a job can do now, and returns how soon to step again. With zero
// the job rests until it is woken. After an error it steps again.
type Step func(ctx context.Context, subject string) (again time.Duration, _ error)

// Job names a job: a kind of step, and what it works on.
type Job struct{ Kind, Subject string }

func (j Job) String() string { return j.Kind + "/" + j.Subject }

// ParseJob is the reverse of String.
func ParseJob(name string) Job {
	kind, subject, _ := strings.Cut(name, "/")
	return Job{kind, subject}
}

// Config is what a coordinator needs of its node.
type Config struct {
	Store   store.Store
	Members Members
	// Forward has another node's coordinator Accept a job.
	Forward func(ctx context.Context, to store.Node, job Job) error
	Log     *zap.Logger
}

// Members says which nodes are alive.
type Members interface {
	Self() store.Node
	Alive(ctx context.Context, node store.Node) (bool, error)
	// Living answers from memory.
	Living() []store.Node
}

// Coordinator is safe for concurrent use.
type Coordinator struct {
	config   Config
	leases   leases
	steps    map[string]Step
	standing []Job

	ctx    context.Context
	cancel context.CancelFunc
	tasks  sync.WaitGroup

	mu     sync.Mutex
	tended map[Job]chan struct{} // each holds a wake that is yet to be acted on
}

// New returns a coordinator that must be started and closed.
func New(config Config) *Coordinator {
	c := &Coordinator{config: config, leases: leases{config.Store, config.Members}, steps: map[string]Step{}, tended: map[Job]chan struct{}{}}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// Handle sets the step of a kind of job. Call it before any job can be woken.
func (c *Coordinator) Handle(kind string, step Step) { c.steps[kind] = step }

// Stand is Handle for a kind that has one job, which is also woken whenever a node
// starts or goes. So work that was stored by a node that died before its Wake is found.
func (c *Coordinator) Stand(job Job, step Step) {
	c.Handle(job.Kind, step)
	c.standing = append(c.standing, job)
}

// Start has the coordinator adopt the jobs of dead nodes.
func (c *Coordinator) Start() { c.tasks.Go(c.adoptOrphans) }

// Wake has a job take a step soon, on whichever node holds it. It does not wait,
// and keeps trying for as long as this node lives.
func (c *Coordinator) Wake(job Job) {
	c.mu.Lock()
	defer c.mu.Unlock()
	woken, tended := c.tended[job]
	switch {
	case tended:
		select {
		case woken <- struct{}{}:
		default:
		}
	case c.ctx.Err() == nil:
		woken = make(chan struct{}, 1)
		c.tended[job] = woken
		c.tasks.Go(func() { c.tend(job, woken) })
	}
}

// Accept is Wake for another node. Once it has succeeded, the job outlives this node.
func (c *Coordinator) Accept(ctx context.Context, job Job) error {
	if holder, err := c.leases.claim(ctx, job); err != nil {
		return err
	} else if holder != c.config.Members.Self() {
		return text.ErrPaused // it has moved, and the sender tries again
	}
	c.Wake(job)
	return nil
}

// tend steps a job until it rests, or until its holder has been told.
func (c *Coordinator) tend(job Job, woken chan struct{}) {
	for {
		again, err := c.attempt(job)
		if err != nil {
			again = retryAfter
			c.config.Log.Debug("a job must try again", zap.Stringer("job", job), zap.Error(err))
		}
		if again == 0 && c.dismiss(job, woken) {
			return
		}
		select {
		case <-woken:
		case <-time.After(again):
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *Coordinator) attempt(job Job) (again time.Duration, err error) {
	step := c.steps[job.Kind]
	if step == nil { // it is a later release's
		return 0, nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			c.config.Log.Error("a job panicked", zap.Stringer("job", job), zap.Any("panic", cause), zap.Stack("stack"))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	ctx, cancel := context.WithTimeout(c.ctx, stepPatience)
	defer cancel()
	if holder, err := c.leases.claim(ctx, job); err != nil {
		return 0, err
	} else if holder != c.config.Members.Self() {
		return 0, c.config.Forward(ctx, holder, job)
	}
	if again, err = step(ctx, job.Subject); again == 0 && err == nil {
		err = c.leases.release(ctx, job)
	}
	return again, err
}

// dismiss stops tending a job, unless it has been woken meanwhile.
func (c *Coordinator) dismiss(job Job, woken chan struct{}) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(woken) > 0 {
		return false
	}
	delete(c.tended, job)
	return true
}

// Close stops the jobs here. Other nodes adopt them once this one has left.
func (c *Coordinator) Close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.tasks.Wait()
}
