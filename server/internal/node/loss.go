package node

import (
	"context"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/session"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// lossInterval is how often a node looks whether its term has changed.
const lossInterval = time.Second

// watchForLoss has the sessions recheck what they hold whenever the node begins
// a new term. A store that is emptied or restarted always ends a term, because
// it loses the node's own key.
func watchForLoss(nodes *membership.Members, sessions *session.Host) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	checked := nodes.Term(time.Now())
	var watching sync.WaitGroup
	watching.Go(func() {
		for wait.For(ctx, lossInterval) {
			if term := nodes.Term(time.Now()); term != checked && term != membership.Lapsed && sessions.Recheck(ctx) {
				checked = term
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
	}
}
