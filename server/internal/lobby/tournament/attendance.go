package tournament

import (
	"sync"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// Watch calls show with those of some players who are online, on any node: once
// before it returns, and then after each change until stop has returned.
type Watch func(players []string, show func(online []string)) (stop func())

// maxWatches is how many watches latecomers may add before all are made one.
const maxWatches = 32

// attendance knows which of an arena's entrants are online. Only its watches may
// use it concurrently.
type attendance struct {
	watch   Watch
	arrived func() // is called when someone has come online
	stops   []func()
	watched int // entrants

	mu     sync.Mutex
	online map[string]bool
}

// follow adds the entrants who have joined since the last call.
func (a *attendance) follow(entrants []*stored.Entrant) {
	if len(entrants) == a.watched {
		return
	}
	if len(a.stops) >= maxWatches || len(entrants) < a.watched { // the store can lose writes
		a.stop()
	}
	var players, shown []string
	for _, entrant := range entrants[a.watched:] {
		players = append(players, entrant.GetPlayer())
	}
	a.watched = len(entrants)
	a.stops = append(a.stops, a.watch(players, func(online []string) {
		if a.replace(shown, online) {
			a.arrived()
		}
		shown = online
	}))
}

func (a *attendance) replace(before, now []string) (grew bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.online == nil {
		a.online = map[string]bool{}
	}
	for _, player := range before {
		delete(a.online, player)
	}
	for _, player := range now {
		a.online[player] = true
	}
	return len(now) > len(before)
}

func (a *attendance) has(player string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.online[player]
}

func (a *attendance) stop() {
	for _, stop := range a.stops {
		stop()
	}
	a.stops, a.watched, a.online = nil, 0, nil
}
