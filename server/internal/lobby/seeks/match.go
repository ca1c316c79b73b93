package seeks

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// Two seekers pair when their ratings are within a gap that widens as the later one waits.
	firstGap     = 150
	gapPerSecond = 50

	// otherClocksAfter is how long both wait before they are proposed to each other at different clocks.
	otherClocksAfter = 5 * time.Second
	// botsAfter is how long a person waits for another before a bot will do.
	botsAfter = 5 * time.Second

	// neighbours is how many possible opponents are weighed on each side of a rating, in each lane.
	neighbours = 8
)

// couple is two tickets to be paired. The first is ahead in the queue, or is the person who meets a bot.
type couple struct{ a, b version }

// candidate is a ticket, with what matching asks of it most.
type candidate struct {
	version
	rating  float64
	sinceMs int64 // when it began to wait, or its hold ended
	place   int
	lane    *lane
	taken   bool
}

// lane is the seekers with the same wishes, by rating.
type lane struct {
	laneKey
	seekers []*candidate
}

type laneKey struct {
	variant variantKey
	clock   clock
	bot     bool
}

// variantKey tells apart two files that different nodes have under one id.
type variantKey struct {
	id         string
	definition uint32
}

// round is one kind of meeting. It says which lanes a person looks in.
type round func(own, other laneKey) bool

// rounds are in order of preference.
var rounds = []round{
	func(own, other laneKey) bool { return !other.bot && own.clock.suits(other.clock) },
	func(own, other laneKey) bool { return !other.bot && !own.clock.suits(other.clock) },
	func(own, other laneKey) bool { return other.bot && own.clock.suits(other.clock) },
}

// match finds up to maxChores couples. In each round, people are served in the order of
// the queue, with the nearest rating. That opponent goes to someone who is nearer still,
// unless the one being served goes first. It sets the alarm for when two more could meet.
func match(tickets []version, now time.Time, next *alarm) (couples []couple) {
	people, lanes := lineUp(tickets, now, next)
	for _, looksIn := range rounds {
		choice := func(own *candidate) (best *candidate) {
			for _, l := range lanes[own.lane.variant] {
				if looksIn(own.lane.laneKey, l.laneKey) && (!l.bot || own.GetWishes().GetAllowsBots()) {
					best = l.nearest(own, best, now, next)
				}
			}
			return best
		}
		for _, own := range people {
			for !own.taken && len(couples) < maxChores {
				a, b := own, choice(own)
				if b == nil {
					break
				}
				if !b.lane.bot && !own.GetFirst() {
					if rival := choice(b); rival != nil && b.gap(rival) < b.gap(own) {
						a = rival
					}
				}
				couples = append(couples, take(a, b))
			}
		}
	}
	return couples
}

func take(person, other *candidate) couple {
	person.taken, other.taken = true, true
	if !other.lane.bot && other.place < person.place {
		return couple{other.version, person.version}
	}
	return couple{person.version, other.version}
}

// lineUp returns the people in the order of the queue, and each variant's lanes. It leaves out those who are held back.
func lineUp(tickets []version, now time.Time, next *alarm) (people []*candidate, lanes map[variantKey][]*lane) {
	all := make([]candidate, 0, len(tickets))
	for _, v := range tickets {
		if held := heldUntil(v.Ticket); next.due(time.UnixMilli(held), now) {
			all = append(all, candidate{version: v, rating: v.GetOccupant().GetRating().GetValue(), sinceMs: max(v.GetSinceUnixMs(), held), place: rank(v.Ticket)})
		}
	}
	queue := make([]*candidate, len(all))
	for i := range all {
		queue[i] = &all[i]
	}
	slices.SortFunc(queue, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.sinceMs, b.sinceMs))
	})
	lanes, byKey := map[variantKey][]*lane{}, map[laneKey]*lane{}
	for place, c := range queue {
		key := laneOf(c.GetWishes())
		if byKey[key] == nil {
			byKey[key] = &lane{laneKey: key}
			lanes[key.variant] = append(lanes[key.variant], byKey[key])
		}
		c.place, c.lane = place, byKey[key]
		c.lane.seekers = append(c.lane.seekers, c)
		if !key.bot {
			people = append(people, c)
		}
	}
	for _, l := range byKey {
		slices.SortFunc(l.seekers, func(a, b *candidate) int {
			return cmp.Or(cmp.Compare(a.rating, b.rating), cmp.Compare(a.place, b.place))
		})
	}
	return people, lanes
}

// rank is lower for those who go before the others.
func rank(t *stored.Ticket) int {
	if t.GetFirst() {
		return 0
	}
	return 1
}

func laneOf(w *stored.Wishes) laneKey {
	variant := variantKey{w.GetVariant().GetId(), crc32.ChecksumIEEE([]byte(w.GetVariant().GetDefinition()))}
	return laneKey{variant, clockOf(w.GetControl()), w.GetBot()}
}

// nearest returns the lane's best opponent for a person, or best if that is better still.
func (l *lane) nearest(own, best *candidate, now time.Time, next *alarm) *candidate {
	middle, _ := slices.BinarySearchFunc(l.seekers, own.rating, func(c *candidate, rating float64) int { return cmp.Compare(c.rating, rating) })
	for _, way := range [...]struct{ from, step int }{{middle, 1}, {middle - 1, -1}} {
		for at, weighed := way.from, 0; at >= 0 && at < len(l.seekers) && weighed < neighbours; at += way.step {
			other := l.seekers[at]
			if other.taken || !mayMeet(own, other) {
				continue
			}
			weighed++
			if next.due(meetAt(own, other), now) && (best == nil || own.prefers(other, best)) {
				best = other
			}
		}
	}
	return best
}

func (c *candidate) gap(other *candidate) float64 { return math.Abs(c.rating - other.rating) }

func (c *candidate) prefers(a, b *candidate) bool {
	return cmp.Or(cmp.Compare(c.gap(a), c.gap(b)), cmp.Compare(a.place, b.place)) < 0
}

// mayMeet reports whether two could ever be paired, as their tickets stand.
func mayMeet(a, b *candidate) bool {
	if a.name().player == b.name().player || blocks(a.Ticket, b.Ticket) || blocks(b.Ticket, a.Ticket) {
		return false
	}
	if a.lane.clock.suits(b.lane.clock) && !a.GetWishes().GetBusy() && !b.GetWishes().GetBusy() {
		return !b.lane.bot || a.GetPairing() == nil // a person who is proposed comes before a bot
	}
	return a.GetPairing() == nil && b.GetPairing() == nil && !declined(a.Ticket, b.Ticket) && !declined(b.Ticket, a.Ticket)
}

// meetAt returns when a person and another seeker have waited long enough for each other.
func meetAt(person, other *candidate) time.Time {
	wait := time.Duration((person.gap(other) - firstGap) / gapPerSecond * float64(time.Second))
	since := max(person.sinceMs, other.sinceMs)
	if other.lane.bot { // the game is unrated, so ratings only say which bot
		since, wait = person.sinceMs, botsAfter
	} else if !person.lane.clock.suits(other.lane.clock) {
		wait = max(wait, otherClocksAfter)
	}
	at := time.UnixMilli(since).Add(wait)
	if reunion := max(apartUntil(person.Ticket, other.Ticket), apartUntil(other.Ticket, person.Ticket)); reunion > at.UnixMilli() {
		return time.UnixMilli(reunion)
	}
	return at
}
