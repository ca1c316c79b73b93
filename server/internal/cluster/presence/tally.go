package presence

import (
	"maps"
	"sync"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Online maps each player who is online to the game that they are playing, or to "".
type Online = map[string]string

// Tally puts together what several nodes say of the same players. It is safe for concurrent use.
type Tally struct {
	changed chan struct{}

	mu    sync.Mutex
	games map[sighting]string
}

type sighting struct {
	node   store.Node
	player string
}

// NewTally returns a tally in which nobody is online.
func NewTally() *Tally {
	return &Tally{changed: make(chan struct{}, 1), games: map[sighting]string{}}
}

// Changed has a value whenever Online may have changed.
func (t *Tally) Changed() <-chan struct{} { return t.changed }

// From returns the listener for what a node says.
func (t *Tally) From(node store.Node) Listener {
	return func(player string, status Status) {
		t.change(func() {
			if status.Online {
				t.games[sighting{node, player}] = status.Game
			} else {
				delete(t.games, sighting{node, player})
			}
		})
	}
}

// Lose forgets all that a node has said.
func (t *Tally) Lose(node store.Node) {
	t.change(func() { maps.DeleteFunc(t.games, func(s sighting, _ string) bool { return s.node == node }) })
}

func (t *Tally) change(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// Online returns a new map of who is online on any node.
func (t *Tally) Online() Online {
	t.mu.Lock()
	defer t.mu.Unlock()
	online := Online{}
	for seen, game := range t.games {
		online[seen.player] = max(online[seen.player], game)
	}
	return online
}
