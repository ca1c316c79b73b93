package client

import (
	"context"
	"crypto/rand"
	"math"
	"time"

	"golang.org/x/time/rate"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func (c *Client) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// write sends each pending input and each wanted seed once, until the
// connection ends. A seed goes before any new input, which may be the roll.
func (c *connection) write() {
	c.client.mu.Lock()
	promised := c.client.state.resent
	c.client.mu.Unlock()
	var sent uint32
	var seeded string
	sendThrough := func(inputs []*pending, last uint32) {
		for _, input := range inputs {
			if input.seq > sent && input.seq <= last {
				sent = input.seq
				c.pace.wait(c.ctx)
				c.sendFrame(input.frame)
			}
		}
	}
	for c.ctx.Err() == nil {
		c.client.mu.Lock()
		view, inputs := c.client.state.view, c.client.state.pending
		c.client.mu.Unlock()

		sendThrough(inputs, promised)
		if table := view.GetTable(); table.GetPaused() {
			seeded = "" // a paused room may have lost it
		} else if view.GetWantsSeed() && table.GetCommitment() != seeded {
			seeded = table.GetCommitment()
			c.pace.wait(c.ctx)
			c.send(&pb.ClientMessage{Kind: &pb.ClientMessage_Seed{Seed: &pb.Seed{Commitment: seeded, Text: rand.Text()}}})
		}
		sendThrough(inputs, math.MaxUint32)

		select {
		case <-c.client.wake:
		case <-c.ctx.Done():
		}
	}
}

// pace keeps a connection within the server's rate. A nil pace has no limit.
type pace struct {
	limiter *rate.Limiter
}

// newPace takes half the allowed burst, and leaves the rest for the network,
// which can deliver together what was sent apart.
func newPace(perSecond uint32) *pace {
	if perSecond == 0 {
		return nil
	}
	return &pace{rate.NewLimiter(rate.Limit(perSecond), max(1, int(perSecond/2)))}
}

// count takes a place for one message, and returns how far off that place is.
func (p *pace) count() time.Duration {
	if p == nil {
		return 0
	}
	return p.limiter.Reserve().Delay()
}

func (p *pace) wait(ctx context.Context) {
	if delay := p.count(); delay > 0 {
		sleep(ctx, delay)
	}
}
