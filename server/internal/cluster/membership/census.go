package membership

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	// vouched is how long a node is sure to live after a pulse, unless it leaves.
	vouched = Life * 5 / 8
	// left is the score of a node whose last pulse no longer counts.
	left = 0
)

// census is what one reading of the index found. Nobody changes it.
type census struct {
	began  time.Time
	living []store.Node
	pulses map[store.Node]pulse
}

// pulse is a node's score in the index, which it changes at each census of its
// own. Only the change is read, so the nodes' clocks need not agree.
type pulse struct {
	score      float64
	aliveUntil time.Time
}

// pulseOf dates a new score from the start of this census, which did not see it yet.
func (c *census) pulseOf(node store.Node, score float64) pulse {
	switch last, known := c.pulses[node]; {
	case !known || score == left:
		return pulse{score: score}
	case score == last.score:
		return last
	default:
		return pulse{score, c.began.Add(vouched)}
	}
}

// Census returns the living nodes in order, this one among them, and the dead that are not yet struck off.
//
// It takes two calls to the store, and one more for each node without a recent
// pulse: one that is new, stopping or dead, or that runs release 1.
func (m *Members) Census(ctx context.Context) (living, dead []store.Node, _ error) {
	last, next := m.census.Load(), &census{began: time.Now(), pulses: map[store.Node]pulse{}}
	if m.shared && m.Term(next.began.Add(vouched)) != Lapsed {
		_ = m.list(ctx) // without it, the others ask
	}
	listed, err := m.store.Top(ctx, index, 0, maxNodes)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range listed {
		node, err := store.ParseNode(entry.Member)
		if err != nil {
			return nil, nil, err
		}
		next.pulses[node] = last.pulseOf(node, entry.Score)
		alive := time.Now().Before(next.pulses[node].aliveUntil)
		if !alive {
			if alive, err = m.Alive(ctx, node); err != nil {
				return nil, nil, err
			}
		}
		if alive {
			living = append(living, node)
		} else {
			dead = append(dead, node)
		}
	}
	if !slices.Contains(living, m.self) { // another node took it for dead; unlisted, its rooms would never be adopted
		if err := m.list(ctx); err != nil {
			return nil, nil, err
		}
		living = append(living, m.self)
	}
	slices.Sort(living)
	next.living = living
	m.census.Store(next)
	return living, dead, nil
}

// Living returns the living nodes as of the last Census. Nobody may change the slice.
func (m *Members) Living() []store.Node { return m.census.Load().living }

// AliveLately is Alive, but does not ask the store about a node that the last Census found living.
func (m *Members) AliveLately(ctx context.Context, node store.Node) (bool, error) {
	if slices.Contains(m.Living(), node) {
		return true, nil
	}
	return m.Alive(ctx, node)
}

// Strike forgets a dead node, once its rooms have been adopted.
func (m *Members) Strike(ctx context.Context, node store.Node) error {
	return m.store.Unrank(ctx, index, node.String())
}
