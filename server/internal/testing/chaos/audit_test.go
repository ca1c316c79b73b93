//go:build linux

package chaos

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// record is what the clients were shown and told.
type record struct {
	mu        sync.Mutex
	games     map[string]*claims
	reversals []loss
}

// claims are what a game's log must bear out, each with the time that it was first made.
type claims struct {
	states map[state]time.Time
	moves  map[move]time.Time
}

// state is the part of a view that follows from the log alone.
type state struct {
	events, turn, actions uint32
	position              string
	winner                pb.Side
	ending                pb.Ending
}

// move is an accepted OK, and the squares that its player meant.
type move struct {
	number  uint32
	squares string
}

type loss struct {
	at   time.Time
	what string
}

type findings struct {
	games, finished, states, moves int
	losses                         []loss
}

func stateOf(events uint32, t *pb.Table) state {
	return state{events, t.GetTurn(), t.GetActionCount(), t.GetPosition(), t.GetResult().GetWinner(), t.GetResult().GetEnding()}
}

func (r *record) of(game string) *claims {
	if r.games == nil {
		r.games = map[string]*claims{}
	}
	if r.games[game] == nil {
		r.games[game] = &claims{map[state]time.Time{}, map[move]time.Time{}}
	}
	return r.games[game]
}

// saw takes in a client's view, and the one that it had before.
func (r *record) saw(before, view *pb.View) {
	game, events := view.GetTable().GetGame(), view.GetFocus().GetRevision().GetPosition()
	if game == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	states, shown := r.of(game).states, stateOf(events, view.GetTable())
	if states[shown].IsZero() {
		states[shown] = time.Now()
	}
	if earlier := before.GetFocus().GetRevision().GetPosition(); before.GetTable().GetGame() == game && events < earlier {
		r.reversals = append(r.reversals, loss{time.Now(), fmt.Sprintf("%s: a screen went back from event %d to %d", game, earlier, events)})
	}
}

// moved takes in the view on which an OK made a move.
func (r *record) moved(view *pb.View) {
	r.mu.Lock()
	defer r.mu.Unlock()
	made := move{view.GetTable().GetActionCount(), view.GetFocus().GetInHand() + view.GetFocus().GetCursor()}
	r.of(view.GetTable().GetGame()).moves[made] = time.Now()
}

// audit replays each stored log, and finds the claims that it does not bear out. Play must have stopped.
func (r *record) audit(ctx context.Context, s store.Store) (findings, error) {
	found := findings{games: len(r.games), losses: r.reversals}
	for game, claimed := range r.games {
		entries, err := s.Read(ctx, game)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return found, err
		}
		h, err := replay(game, entries)
		if err != nil {
			return found, fmt.Errorf("%s: %w", game, err)
		}
		found.losses = append(found.losses, h.doubles...)
		for shown, at := range claimed.states {
			if !h.states[shown] {
				found.losses = append(found.losses, loss{at, fmt.Sprintf("%s: %+v was shown and is not stored", game, shown)})
			}
		}
		for made, at := range claimed.moves {
			if int(made.number) >= len(h.actions) || !strings.HasPrefix(h.actions[made.number], made.squares) {
				found.losses = append(found.losses, loss{at, fmt.Sprintf("%s: %+v was accepted and is not in %v", game, made, h.actions)})
			}
		}
		found.states, found.moves = found.states+len(claimed.states), found.moves+len(claimed.moves)
		if h.over {
			found.finished++
		}
	}
	return found, nil
}

// history is all that a log says has happened.
type history struct {
	states  map[state]bool
	actions []string
	doubles []loss // keys that rolled or moved twice
	over    bool
}

func replay(game string, entries [][]byte) (h history, _ error) {
	events, err := room.Decode(entries)
	if err != nil || len(events) == 0 {
		return h, err
	}
	now := time.Now()
	t, err := table.Load(nil, game, events[:1], 1, now)
	if err != nil {
		return h, err
	}
	h.states = map[state]bool{}
	used := map[[2]uint32]bool{}
	for i, event := range events[1:] {
		if err := t.Apply(event, now); err != nil {
			return h, err
		}
		h.states[stateOf(uint32(i+2), t.Scene(now).Table)] = true
		if acted := event.GetActed(); acted != nil {
			h.actions = append(h.actions, acted.GetAction())
		}
		if key := [2]uint32{event.GetSender().GetRun(), event.GetSender().GetSeq()}; key[1] != 0 && plays(event) {
			if used[key] {
				h.doubles = append(h.doubles, loss{time.UnixMilli(event.GetUnixMs()), fmt.Sprintf("%s: the key of %v applied twice", game, event)})
			}
			used[key] = true
		}
	}
	h.over = t.Summary().Result != nil
	return h, nil
}

func plays(event *stored.Event) bool { return event.GetActed() != nil || event.GetRolled() != nil }
