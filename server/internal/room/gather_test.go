package room

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
)

// farEye stands for a viewer on another node. Zero is one of release 1.
type farEye struct {
	eye
	node store.Node
}

func (e *farEye) RelaysTo() store.Node { return e.node }

func TestWhenARoomIsOfferedToItsPlayersNode(t *testing.T) {
	type viewers map[string]store.Node
	crowd := viewers{"white": 2, "black": 2}
	for fan := range rune(maxGathered - 1) {
		crowd[string('A'+fan)] = 2
	}
	for name, c := range map[string]struct {
		viewers viewers
		answer  error
		offers  []time.Duration
	}{
		"it is declined":              {viewers{"white": 2, "black": 2, "fan": 4}, ErrDeclined, []time.Duration{gatherAfter, gatherAfter + gatherRest}},
		"the move fails":              {viewers{"white": 2, "black": 2}, errors.New("no answer"), []time.Duration{gatherAfter}},
		"players on two nodes":        {viewers: viewers{"white": 2, "black": 4}},
		"a player is away":            {viewers: viewers{"white": 2}},
		"players on release 1":        {viewers: viewers{"white": 0, "black": 0}},
		"a spectator is on release 1": {viewers: viewers{"white": 2, "black": 2, "fan": 0}},
		"a crowd":                     {viewers: crowd},
	} {
		t.Run(name, func(t *testing.T) {
			offered := make(chan time.Time, 100)
			carry := func(context.Context, store.Node, Parcel) error {
				offered <- time.Now()
				return c.answer
			}
			inBubble(t, Options{Carry: carry}, func(r *rig) {
				began := time.Now()
				r.must(r.create("game", online(nil)))
				for player, node := range c.viewers {
					_, err := r.hub.Visit(r.Context(), "game", player, stage.Presence{}, &farEye{node: node})
					r.must(err)
				}
				r.pass(2 * gatherRest)
				var offers []time.Duration
				for len(offered) > 0 {
					offers = append(offers, (<-offered).Sub(began))
				}
				if !slices.Equal(offers, c.offers) {
					r.Fatalf("it was offered after %v, want %v", offers, c.offers)
				}
				r.must(r.visit("game", "white").play("e2e4"))
			})
		})
	}
}
