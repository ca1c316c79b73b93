//go:build linux

package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/tools/autoplay"
)

// think is a player's time for a key.
const think = 150 * time.Millisecond

// pair is two clients who play one game after another.
type pair struct {
	players  [2]*client.Client
	on       [2]atomic.Pointer[node] // where each last connected
	timed    bool
	record   *record
	changed  chan struct{} // either has a new view
	starting atomic.Bool
	moves    atomic.Int64

	mu    sync.Mutex
	steps []step
}

// step is a key, from when it was due until both screens showed its effect.
type step struct{ due, pressed, shown time.Time }

func (p *pair) String() string {
	return fmt.Sprintf("%v\n%v", p.players[0].View(), p.players[1].View())
}

func (p *pair) game() string { return p.players[0].View().GetTable().GetGame() }

// watch records a client's views until ctx ends.
func (p *pair) watch(ctx context.Context, c *client.Client) {
	var last *pb.View
	_, _ = c.Await(ctx, func(view *pb.View) bool {
		p.record.saw(last, view)
		last = view
		select {
		case p.changed <- struct{}{}:
		default:
		}
		return false
	})
}

func (p *pair) play(ctx context.Context) error {
	for {
		if err := p.startGame(ctx); err != nil {
			return err
		}
		for p.players[0].View().GetTable().GetResult() == nil {
			if err := p.step(ctx); err != nil {
				return err
			}
		}
	}
}

func (p *pair) startGame(ctx context.Context) error {
	p.starting.Store(true)
	defer p.starting.Store(false)
	game := &pb.Create{Mode: pb.Mode_MODE_ONLINE}
	if p.timed {
		game.TimeControl = &pb.TimeControl{InitialSeconds: 3600}
	}
	host, guest := p.players[0], p.players[1]
	if err := host.Create(ctx, game); err != nil {
		return fmt.Errorf("create: %w", err)
	}
	if err := guest.Join(ctx, host.View().GetTable().GetCode()); err != nil {
		return fmt.Errorf("join: %w", err)
	}
	return p.agree(ctx)
}

// step plays one key, or waits for the table to move on by itself.
func (p *pair) step(ctx context.Context) error {
	for due := time.Now(); ; {
		mover := slices.IndexFunc(p.players[:], func(c *client.Client) bool { _, ok := autoplay.Next(c.View()); return ok })
		if table := p.players[0].View().GetTable(); mover < 0 && !table.GetPaused() && (table.GetPhase() == pb.Phase_PHASE_BLOCKED || table.GetResult() != nil) {
			wait.For(ctx, think/5)
			return ctx.Err()
		}
		if !wait.For(ctx, think) {
			return ctx.Err()
		}
		if mover < 0 {
			continue
		}
		pressed := time.Now()
		if accepted, err := p.press(ctx, p.players[mover]); err != nil {
			return err
		} else if !accepted {
			continue
		}
		if err := p.agree(ctx); err != nil {
			return err
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.steps = append(p.steps, step{due, pressed, time.Now()})
		return nil
	}
}

// press fails for any refusal that a recovery does not explain.
func (p *pair) press(ctx context.Context, c *client.Client) (accepted bool, _ error) {
	view := c.View()
	key, ok := autoplay.Next(view)
	if !ok {
		return false, nil
	}
	err := c.Press(ctx, key)
	if refusal, ok := errors.AsType[*client.Refusal](err); ok && (refusal.Reason == pb.Reason_REASON_STALE || refusal.Reason == pb.Reason_REASON_DROPPED) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("%v on %v: %w", key, view.GetFocus(), err)
	}
	if promoting := c.View().GetScreen().GetPrompt().GetId() == "prompt.option"; key == pb.Button_BUTTON_OK && view.GetFocus().GetInHand() != "" && !promoting {
		p.record.moved(view)
		p.moves.Add(1)
	}
	return true, nil
}

// agree waits until both screens show the same revision of a running game.
func (p *pair) agree(ctx context.Context) error {
	for {
		a, b := p.players[0].View(), p.players[1].View()
		if proto.Equal(a.GetFocus().GetRevision(), b.GetFocus().GetRevision()) && !a.GetTable().GetPaused() && !b.GetTable().GetPaused() {
			return nil
		}
		select {
		case <-p.changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *pair) playedSince(t time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.steps) > 0 && p.steps[len(p.steps)-1].pressed.After(t)
}

// longestPause returns the longest that a key has been due since t. It includes the time to think.
func (p *pair) longestPause(t time.Time) (longest time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.steps {
		longest = max(longest, min(s.shown.Sub(s.due), s.shown.Sub(t)))
	}
	return longest
}
