package session

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

const (
	// A count is renewed between once a second and once in slowestRecount.
	slowestRecount = 5 * time.Minute
	// headcountLife is how long a node's last headcount is good enough to show at once.
	headcountLife = time.Minute
)

// recountAfter slows a screen's counts as it stays open, since it is ever less likely to be looked at.
func recountAfter(opened time.Time, slowing time.Duration) time.Duration {
	return min(max(time.Since(opened)/slowing, time.Second), slowestRecount)
}

// lastHeadcount is the latest that any of a node's sessions has taken.
type lastHeadcount = atomic.Pointer[timedHeadcount]

type timedHeadcount struct {
	ui.Headcount
	at time.Time
}

// crowd feeds ui.Crowd. It asks the other nodes outside the session's turn, so no key waits for them.
type crowd struct {
	s       *Session
	opened  time.Time
	shown   ui.Headcount
	stopped bool
}

func (f *crowd) refresh(ctx context.Context, news bool) (time.Duration, error) {
	if !news {
		go f.count(ctx)
	} else if last := f.s.host.headcount.Load(); last != nil && time.Since(last.at) < headcountLife {
		f.show(last.Headcount)
	}
	return recountAfter(f.opened, 1), nil
}

func (f *crowd) count(ctx context.Context) {
	total := f.s.host.Cluster.Total(ctx) // which outlives ctx
	count := ui.Headcount{Players: roughly(total.Players), Games: roughly(total.Games)}
	f.s.host.headcount.Store(&timedHeadcount{count, time.Now()})
	f.s.background(func(context.Context) error {
		f.show(count)
		return nil
	})
}

func (f *crowd) show(count ui.Headcount) {
	if count != f.shown && !f.stopped {
		f.shown = count
		give(f.s, ui.Crowd{}, count)
	}
}

func (f *crowd) stop(context.Context) { f.stopped = true }

// roughly keeps two significant digits, so that a large server's figures seldom change.
func roughly(n int) int {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	return n / unit * unit
}

// seekers feeds ui.Seekers. All the sessions of a node share one reading a second.
type seekers struct {
	s      *Session
	opened time.Time
	shown  []*stored.SeekCount
}

func (f *seekers) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	lines := f.s.host.Queue.Counts(ctx).Lines
	if !slices.EqualFunc(lines, f.shown, func(a, b *stored.SeekCount) bool { return proto.Equal(a, b) }) {
		f.shown = lines
		give(f.s, ui.Seekers{}, lines)
	}
	return recountAfter(f.opened, 10), nil
}

func (*seekers) stop(context.Context) {}
