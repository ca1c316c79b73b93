// Package presence knows which players are connected to one node, and tells those
// who watch them of each change. It keeps nothing outside memory.
package presence

import (
	"slices"
	"sync"
)

// Status is what a player is doing on one node.
type Status struct {
	Online bool
	Game   string // that they are playing, if any
}

// Listener is told of a player's status with the roster locked, so it must not block or call the roster.
type Listener func(player string, status Status)

// Roster is safe for concurrent use. The zero value is empty.
type Roster struct {
	mu        sync.Mutex
	games     multimap[string] // by player, one for each of their devices
	listeners multimap[*Listener]
}

// Enter records that one of a player's devices is here, playing a game or none.
// Call leave once. To change games without a gap, enter again before leaving.
func (r *Roster) Enter(player, game string) (leave func()) {
	r.change(player, func() { r.games.add(player, game) })
	return func() { r.change(player, func() { r.games.remove(player, game) }) }
}

func (r *Roster) change(player string, change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.status(player)
	change()
	if after := r.status(player); after != before {
		for _, listener := range r.listeners[player] {
			(*listener)(player, after)
		}
	}
}

func (r *Roster) status(player string) Status {
	games := r.games[player]
	if len(games) == 0 {
		return Status{}
	}
	return Status{Online: true, Game: slices.Max(games)} // any game comes before none
}

// Count returns how many players are here.
func (r *Roster) Count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.games)
}

// Watch tells a listener at once which of some players are here, and then of each change until stop.
func (r *Roster) Watch(players []string, listener Listener) (stop func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, player := range players {
		r.listeners.add(player, &listener)
		if status := r.status(player); status.Online {
			listener(player, status)
		}
	}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, player := range players {
			r.listeners.remove(player, &listener)
		}
	}
}

// multimap holds a list for each key, and no key with an empty one.
type multimap[T comparable] map[string][]T

func (m *multimap[T]) add(key string, value T) {
	if *m == nil {
		*m = multimap[T]{}
	}
	(*m)[key] = append((*m)[key], value)
}

func (m *multimap[T]) remove(key string, value T) {
	values := (*m)[key]
	if at := slices.Index(values, value); at >= 0 {
		(*m)[key] = slices.Delete(values, at, at+1)
	}
	if len((*m)[key]) == 0 {
		delete(*m, key)
	}
}
