package session

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// A device plays on until its turn to leave comes, so going slowly costs it nothing,
// and spares it a queue of greetings on the other nodes.
const (
	sendOnEvery  = 5 * time.Millisecond
	sendOnWithin = 10 * time.Second
)

// SendOn has every device reconnect, one after another, which takes it to another node.
func (h *Host) SendOn(ctx context.Context) {
	for s := range wait.Paced(ctx, h.everySession(), sendOnEvery, sendOnWithin) {
		s.own.close(gateway.ErrStopping)
	}
}
