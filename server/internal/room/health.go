package room

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const renewPatience = time.Second

var errLapsed = errors.New("this node's term has ended")

// Healthy reports whether the node can be sure of its rooms and its store.
func (h *Hub) Healthy() bool { return h.members.Term(time.Now()) != membership.Lapsed }

// keepAlive renews the node. When its term ends, through a store that is down or
// full or a stall of its own, every room pauses: clocks stop even where nobody is
// trying to move, and a room that another node has taken is given up.
func (h *Hub) keepAlive() {
	term := h.members.Term(time.Now())
	for wait.For(h.tasks.ctx, membership.RenewEvery) {
		ctx, cancel := context.WithTimeout(h.tasks.ctx, renewPatience)
		err := h.members.Renew(store.Urgent(ctx))
		cancel()
		earlier := term
		if term = h.members.Term(time.Now()); term == earlier {
			continue
		}
		if earlier != membership.Lapsed {
			h.log.Error("the store was out of reach or refused writes, or this node stalled; games are paused", zap.Error(err))
		}
		if term != membership.Lapsed {
			h.log.Info("the store answers; games resume")
		}
		h.tasks.spawn(h.checkTerms) // with many rooms it takes longer than a renewal can wait
	}
}

func (h *Hub) checkTerms() {
	h.each(func(r *room) {
		if r.tenure.reducer != nil {
			r.checkTerm(time.Now())
		}
	})
}

// checkTerm pauses the room, and reports false, if its lease may have been lost.
func (r *room) checkTerm(now time.Time) bool {
	if r.hub.members.Term(now) == r.tenure.hold.term {
		return true
	}
	r.pause(errLapsed)
	return false
}
