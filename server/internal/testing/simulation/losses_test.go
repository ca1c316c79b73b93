package simulation

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const maxFailovers = 2

// failover is an outage, after which the store lacks writes that it had acknowledged.
type failover struct {
	until time.Time
	logs  map[string][]*stored.Event // as they were before, by game
	gone  map[string]bool            // the ids of the games and devices that it lost whole
}

// losses tells the checkers what the store itself has broken.
type losses struct {
	mu        sync.Mutex
	failovers []failover
}

func (l *losses) add(f failover) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.failovers = append(l.failovers, f)
}

func (l *losses) all() []failover {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.failovers
}

// since reports whether any part of a failover came after that time.
func (l *losses) since(t time.Time) bool {
	return slices.ContainsFunc(l.all(), func(f failover) bool { return f.until.After(t) })
}

func (l *losses) took(id string) bool {
	return slices.ContainsFunc(l.all(), func(f failover) bool { return f.gone[id] })
}

func (l *losses) logsOf(game string) (logs [][]*stored.Event) {
	for _, f := range l.all() {
		logs = append(logs, f.logs[game])
	}
	return logs
}

// excusesEntry reports whether a failover took a player's profile, or came in the
// middle of a settlement, whose first writes nobody then knows to be lost.
func (w *world) excusesEntry(game, device string) bool {
	return slices.ContainsFunc(w.losses.all(), func(f failover) bool {
		return f.gone[device] || w.ended(game, f.logs[game]) && count(f.logs[game], settles) == 0
	})
}

// loseWrites lets a replica that is up to 3 s behind take over, most often just
// after a game was settled. The storm always has one failover, and some empty the store.
func (w *world) loseWrites() {
	fate := newLuck(w.seed, 200)
	dueAt := w.began.Add(w.storm/4 + fate.upTo(w.storm/2))
	for w.stormy() && len(w.losses.all()) < maxFailovers {
		rewind, settled := w.checkpoint(), w.settlements()
		time.Sleep(fate.upTo(3 * time.Second))
		if w.settlements() > settled && fate.below(2) == 0 || len(w.losses.all()) == 0 && time.Now().After(dueAt) {
			if fate.below(4) == 0 {
				w.note("the store is emptied")
				rewind = w.store.Flush
			}
			w.failOver(rewind, membership.Life+fate.upTo(2*time.Second))
		}
	}
}

func (w *world) checkpoint() (rewind func()) {
	w.leases.mu.Lock()
	defer w.leases.mu.Unlock()
	rewindStore, holders := w.store.Checkpoint(), maps.Clone(w.leases.holders)
	return func() {
		rewindStore()
		w.leases.holders = holders
	}
}

func (w *world) failOver(rewind func(), outage time.Duration) {
	w.note("the store fails over for %v, and loses writes", outage)
	w.leases.mu.Lock()
	f := failover{until: time.Now().Add(outage)}
	f.logs, f.gone = w.contents()
	rewind()
	_, kept := w.contents()
	maps.DeleteFunc(f.gone, func(id string, _ bool) bool { return kept[id] })
	w.losses.add(f)
	w.leases.mu.Unlock()
	time.Sleep(outage)
}

func (w *world) contents() (logs map[string][]*stored.Event, ids map[string]bool) {
	logs, ids = map[string][]*stored.Event{}, map[string]bool{}
	w.must(w.store.Dump(context.Background(), func(item store.Item) (err error) {
		if device, ok := strings.CutPrefix(item.Name, "profile/"); ok {
			ids[device] = true
		} else if item.Kind == store.RoomKind {
			ids[item.Name] = true
			logs[item.Name], err = room.Decode(item.Log)
		}
		return err
	}))
	return logs, ids
}

func (w *world) settlements() (n int) {
	logs, _ := w.contents()
	for _, log := range logs {
		n += count(log, settles)
	}
	return n
}

// sitAtHome connects once and presses nothing, so only the server can notice a loss for it.
func (c *client) sitAtHome(*party) { c.idle(0) }

func (c *client) awaitCalm() {
	for !c.world.calm() && !c.world.overdue() {
		c.idle(time.Second)
	}
}

// checkCaughtUp compares what a client is left with to what the store has.
func (c *client) checkCaughtUp() {
	w := c.world
	if c.awaitCalm(); w.overdue() {
		w.broken(getsOn, "run %d is still on the screen %s", c.run, c.screen())
		return
	}
	if w.profileOf(player.DeviceID(c.token)) == nil {
		w.broken(catchesUp, "run %d is connected as a device that the store does not have", c.run)
	}
	if seen := sightingIn(c.view); seen.game != "" {
		if _, states := w.replay(seen.game, w.logOf(seen.game)); !states[seen] {
			w.broken(catchesUp, "run %d still shows %v", c.run, seen)
		}
	}
}
