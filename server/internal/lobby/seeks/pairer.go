package seeks

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// maxChores is how many pairings a step makes, and how many other chores it does.
	maxChores = 1024
	// remindEvery spaces the notices to a player whose game has started, and the attempts to start a game.
	remindEvery = time.Second
)

// pairer does the Job. The coordinator runs one step of it at a time.
type pairer struct {
	Config
	pool pool
	// retryAt is when the games that were refused are tried again.
	retryAt time.Time
}

// alarm is the earliest time at which something will be due. The zero value is never.
type alarm struct{ at time.Time }

// due reports whether a time has come, and else sets the alarm for it.
func (a *alarm) due(at, now time.Time) bool {
	if at.After(now) && (a.at.IsZero() || at.Before(a.at)) {
		a.at = at
	}
	return !at.After(now)
}

// step does a bounded amount of work, and wakes the job again if it did any. So the
// last step of a run finds nothing to do, and its alarm takes in every ticket.
// The job rests only with an empty pool, as another node would have to read it all.
func (p *pairer) step(ctx context.Context, _ string) (again time.Duration, _ error) {
	ctx = store.Bulk(ctx)
	changed, err := p.pool.catchUp(ctx)
	if err != nil {
		return 0, err
	}
	var next alarm
	chores, err := p.chores(ctx, &next)
	if err != nil {
		return 0, err
	}
	choresErr := each(chores[:min(len(chores), maxChores)], func(chore func() error) error { return chore() })
	couples := match(p.available(), time.Now(), &next)
	pairErr := each(couples, func(c couple) error { return p.pair(ctx, c) })
	if err := errors.Join(choresErr, pairErr, p.publishCounts(ctx)); err != nil {
		return 0, err
	}
	if changed || len(chores) > 0 || len(couples) > 0 {
		p.Jobs.Wake(Job)
		return remindEvery, nil
	}
	if len(p.pool.known) == 0 {
		return 0, nil
	}
	return max(time.Until(next.at), time.Millisecond), nil
}

// chores lists what is due for the tickets in the pool, other than finding them opponents.
func (p *pairer) chores(ctx context.Context, next *alarm) (chores []func() error, _ error) {
	alive, err := p.livingNodes(ctx)
	if err != nil {
		return nil, err
	}
	now, pairings := time.Now(), map[string][]*entry{}
	for name, e := range p.pool.known {
		switch {
		case lapsed(e.Ticket, now):
			chores = append(chores, func() error { return p.pool.remove(ctx, e.version) })
		case !alive[e.GetNode()] && (e.GetPairing() == nil || undecided(e.Ticket)):
			chores = append(chores, func() error { return p.pool.vacate(ctx, e.version) })
		case started(e.Ticket):
			if next.due(e.since.Add(remindEvery), now) {
				chores = append(chores, func() error { return p.remind(ctx, name) })
			}
		case e.GetPairing() != nil:
			pairings[e.GetPairing().GetGame()] = append(pairings[e.GetPairing().GetGame()], e)
		case next.due(e.since.Add(ticketLife), now):
			chores = append(chores, func() error { return p.pool.remove(ctx, e.version) })
		}
	}
	for _, halves := range pairings {
		a := halves[0]
		if len(halves) == 1 {
			chores = append(chores, func() error { return p.mend(ctx, a.version) })
		} else if b := halves[1]; next.due(p.nextMove(a, b), now) {
			chores = append(chores, func() error { return p.advance(ctx, a.version, b.version) })
		}
	}
	if !now.Before(p.retryAt) {
		p.retryAt = now.Add(remindEvery)
	}
	return chores, nil
}

func (p *pairer) livingNodes(ctx context.Context) (_ map[uint32]bool, err error) {
	alive := map[uint32]bool{}
	for _, e := range p.pool.known {
		if _, asked := alive[e.GetNode()]; !asked {
			if alive[e.GetNode()], err = p.Members.Alive(ctx, store.Node(e.GetNode())); err != nil {
				return nil, err
			}
		}
	}
	return alive, nil
}

// remind tells a player of their game again, unless they have come to it.
func (p *pairer) remind(ctx context.Context, name ticketName) error {
	v, err := p.pool.refresh(ctx, name)
	if v.Ticket != nil {
		p.Players.Notify(ctx, name.player)
	}
	return err
}

// available returns the tickets that can be given an opponent. One who has not answered
// the proposal of another clock still can, as a game at their own comes first.
func (p *pairer) available() []version {
	all := make([]version, 0, len(p.pool.known))
	for _, e := range p.pool.known {
		if e.GetPairing() == nil || undecided(e.Ticket) && e.GetPairing().GetClocksDiffer() {
			all = append(all, e.version)
		}
	}
	return all
}

// publishCounts stores who waits, for every node's Queue.Counts.
func (p *pairer) publishCounts(ctx context.Context) error {
	type kind struct {
		variant string
		clock   clock
	}
	lines, now := map[kind]*stored.SeekCount{}, time.Now().UnixMilli()
	for _, e := range p.pool.known {
		if started(e.Ticket) || heldUntil(e.Ticket) > now {
			continue
		}
		wishes := e.GetWishes()
		k := kind{wishes.GetVariant().GetId(), clockOf(wishes.GetControl())}
		if lines[k] == nil {
			lines[k] = &stored.SeekCount{Variant: k.variant, Control: wishes.GetControl()}
		}
		if wishes.GetBot() {
			lines[k].Bots++
		} else {
			lines[k].People++
		}
	}
	counts := &stored.SeekCounts{Tickets: uint32(len(p.pool.known))}
	counts.Counts = slices.SortedFunc(maps.Values(lines), func(a, b *stored.SeekCount) int {
		return cmp.Or(cmp.Compare(a.GetVariant(), b.GetVariant()), clockOf(a.GetControl()).compare(clockOf(b.GetControl())))
	})
	return store.Update(ctx, p.Store, countsKey, 0, func([]byte) ([]byte, error) {
		if counts.GetTickets() == 0 {
			return nil, nil
		}
		return proto.Marshal(counts)
	})
}
