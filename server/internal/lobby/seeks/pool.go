package seeks

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// A step looks at the first few in the roster, or at a whole batch while it is behind.
	few   = 32
	batch = 2048
	// atOnce bounds a step's calls to the store.
	atOnce = 64
)

// pool is the pairer's copy of the tickets. Its methods may run at once, on different tickets.
type pool struct {
	tickets tickets
	// vanished is told of a player whose ticket went without a word from their search.
	vanished func(ctx context.Context, player string)
	// reader is this pairer's score in the roster, or zero before it has one. It is below
	// every earlier pairer's, so whatever it has yet to read is at the top.
	reader float64
	behind bool

	mu      sync.Mutex
	known   map[ticketName]*entry
	doubted map[ticketName]bool // to be read again, and true if its going would be news
}

// entry is a ticket in the pool.
type entry struct {
	version
	since time.Time // when the pairer last read, wrote or acted on it
}

// catchUp reads some of the tickets that have changed, and reports whether there were any.
func (p *pool) catchUp(ctx context.Context) (changed bool, _ error) {
	if err := p.takeOver(ctx); err != nil {
		return false, err
	}
	count := few
	if p.behind {
		count = batch
	}
	top, err := p.tickets.store.Top(ctx, roster, 0, count)
	if err != nil {
		return false, err
	}
	top = slices.DeleteFunc(top, func(r store.Ranked) bool { return r.Score <= p.reader })
	p.behind = len(top) >= few
	for _, ranked := range top {
		p.doubt(parseTicketName(ranked.Member), ranked.Score != unread)
	}
	names := slices.Collect(maps.Keys(p.doubted))
	return len(names) > 0, each(names[:min(len(names), batch)], func(name ticketName) error { return p.read(ctx, name) })
}

// takeOver starts afresh if another pairer has been at work, or the store has lost tickets.
func (p *pool) takeOver(ctx context.Context) error {
	size, err := p.tickets.store.Size(ctx, roster)
	if err != nil {
		return err
	}
	lowest := p.reader
	for {
		// A mark between two scores spares the store a walk through all that have the higher one.
		lower, err := p.tickets.store.Below(ctx, roster, store.Ranked{Score: lowest - 0.5}, 1)
		if err != nil {
			return err
		} else if len(lower) == 0 {
			break
		}
		lowest = lower[0].Score
	}
	if p.reader == 0 || lowest < p.reader || size < len(p.known) {
		p.reader = lowest - float64(1+rand.N(1<<16)) // two that take over at once must differ
		p.known, p.doubted = map[ticketName]*entry{}, map[ticketName]bool{}
	}
	return nil
}

// read marks a ticket before it reads it, so that a change in between leaves it unread.
func (p *pool) read(ctx context.Context, name ticketName) error {
	if err := p.tickets.mark(ctx, name, p.reader); err != nil {
		return err
	}
	_, err := p.refresh(ctx, name)
	return err
}

// refresh returns a ticket as it is in the store. One that has gone leaves the roster.
func (p *pool) refresh(ctx context.Context, name ticketName) (version, error) {
	v, err := p.tickets.read(ctx, name.player)
	if err != nil {
		return version{}, err
	}
	if v.name() == name {
		p.keep(v)
		return v, nil
	}
	if err := p.tickets.store.Unrank(ctx, roster, name.String()); err != nil {
		return version{}, err
	}
	if p.drop(name) {
		p.vanished(ctx, name.player)
	}
	return version{}, nil
}

// write changes a ticket, or returns store.ErrConflict if it is no longer that version.
func (p *pool) write(ctx context.Context, old version, change func(*stored.Ticket)) (version, error) {
	next, err := p.tickets.swap(ctx, old, change)
	if err != nil {
		p.doubt(old.name(), true)
		return version{}, err
	}
	p.keep(next)
	return next, nil
}

// remove deletes a ticket, unless it has changed. Its player hears of it, as they may be seeking on another device too.
func (p *pool) remove(ctx context.Context, old version) error {
	p.doubt(old.name(), true)
	return p.tickets.remove(ctx, old)
}

// vacate is remove for a ticket whose node has died. Its player is likely to be back.
func (p *pool) vacate(ctx context.Context, old version) error {
	p.doubt(old.name(), true)
	return p.tickets.vacate(ctx, old)
}

func (p *pool) keep(v version) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.known[v.name()] = &entry{v, time.Now()}
	delete(p.doubted, v.name())
}

func (p *pool) doubt(name ticketName, goingIsNews bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.known, name)
	p.doubted[name] = goingIsNews
}

func (p *pool) drop(name ticketName) (isNews bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	isNews = p.doubted[name]
	delete(p.known, name)
	delete(p.doubted, name)
	return isNews
}

// each does the work for all the items, several at once, and returns the first failure.
// A conflict is none: the ticket is read again, and the next step goes on from there.
func each[T any](items []T, work func(T) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, item := range items {
		group.Go(func() error {
			if err := work(item); !errors.Is(err, store.ErrConflict) {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}
