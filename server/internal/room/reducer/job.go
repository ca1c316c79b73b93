package reducer

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// Needs is what a reducer asks of its room.
type Needs struct {
	// Jobs lists each job for as long as it is wanted.
	Jobs []Job
	// Busy keeps the room in memory while nobody is there.
	Busy bool
}

// Job is work that is done away from the room's lock. A room runs one job of
// each name at a time, and does not repeat the version that last succeeded.
type Job struct {
	Name    string
	Version uint32
	Kind    Kind
	// Do runs on another goroutine, so it must not touch the reducer; only its
	// answer may. An errand can return an answer together with an error.
	Do func(ctx context.Context, mind Mind) (Answer, error)
}

// Kind says where a job runs, and what follows if it fails.
type Kind uint8

const (
	// Errand waits on the store. It is retried while it is wanted, and again after
	// a reload, so repeating it must be harmless.
	Errand Kind = iota
	// Thought needs a core, and a game waits for it. Its failure reloads the room.
	Thought
	// SpareThought is a Thought that gives way to all others.
	SpareThought
)

// Mind is what a thought works with. An errand gets the zero value.
type Mind struct {
	Random *rand.Rand
	// TimeUp says when to stop. If it is nil, a thought does a fixed amount of work.
	TimeUp func() bool
}

// Answer gives a job's result to the reducer that asked, unless the room has
// reloaded since. Like a decision, it either changes the state or returns events.
type Answer func(now time.Time) []*stored.Event
