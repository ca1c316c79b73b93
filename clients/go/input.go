package client

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	maxFrameBytes = 4 << 10
	// An input refused for a pause is tried again when the pause ends, but no
	// sooner and no later than these.
	minRetryWait = 100 * time.Millisecond
	maxRetryWait = time.Second
)

// Key sends one raw event of a remote.
func (c *Client) Key(ctx context.Context, button pb.Button, phase pb.KeyPhase) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Key{Key: &pb.Key{Button: button, Phase: phase}}})
}

// Press presses and releases a button.
func (c *Client) Press(ctx context.Context, button pb.Button) error {
	return c.Key(ctx, button, pb.KeyPhase_KEY_PHASE_PRESS)
}

// Point clicks a square or a row.
func (c *Client) Point(ctx context.Context, point *pb.Point) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Point{Point: point}})
}

// Blur says that the app has gone to the background, or with false that it is back.
func (c *Client) Blur(ctx context.Context, blurred bool) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Blurred{Blurred: blurred}})
}

// Create starts an unrated game and shows it.
func (c *Client) Create(ctx context.Context, game *pb.Create) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Create{Create: game}})
}

// Join takes the open seat of the game with this six-digit code.
func (c *Client) Join(ctx context.Context, code string) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: code}}})
}

// Watch shows the game with this code or id.
func (c *Client) Watch(ctx context.Context, game string) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: game}}})
}

// Play makes one action, such as "e2e4", without the cursor.
func (c *Client) Play(ctx context.Context, action string) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Play{Play: &pb.Play{Action: action}}})
}

// Configure changes the settings that are present.
func (c *Client) Configure(ctx context.Context, settings *pb.Configure) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Configure{Configure: settings}})
}

// send sees an input through, across reconnections and pauses.
func (c *Client) send(ctx context.Context, input *pb.Input) error {
	select {
	case c.sending <- struct{}{}:
		defer func() { <-c.sending }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// A caller that gave up may have left its input unanswered.
	if err := c.await(ctx, (*state).idle); err != nil {
		return err
	}
	view := c.View()
	input.Screen, input.Revision = view.GetScreen().GetId(), view.GetFocus().GetRevision()

	refusal, err := c.exchange(ctx, input)
	for giveUp := time.Now().Add(c.options.Patience); refusal.passing() && time.Now().Before(giveUp); {
		c.sitOutPause(ctx)
		refusal, err = c.exchange(ctx, input)
	}
	if refusal != nil {
		return refusal
	}
	return err
}

// exchange sends the input under the next sequence number and waits for its answer.
func (c *Client) exchange(ctx context.Context, input *pb.Input) (*Refusal, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sent, err := c.post(input)
	if err != nil {
		return nil, err
	}
	c.wakeWriter()
	if err := c.await(ctx, (*state).idle); err != nil {
		return nil, err
	}
	return sent.refusal, nil
}

// post makes the input the pending one.
func (c *Client) post(input *pb.Input) (*pending, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	input.Seq = c.state.answered + 1
	frame, err := c.encoding().marshal(&pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: input}})
	if err != nil {
		return nil, err
	}
	if len(frame) > maxFrameBytes {
		// The server would hang up on it, and again each time it was resent.
		return nil, &Refusal{Reason: pb.Reason_REASON_TOO_LARGE, Text: "The message is over 4 KiB."}
	}
	c.state.pending = &pending{input: input, frame: frame}
	return c.state.pending, nil
}

// sitOutPause waits until an input is worth another try, or ctx has ended.
func (c *Client) sitOutPause(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, maxRetryWait)
	defer cancel()
	sleep(ctx, minRetryWait)
	_, _ = c.Await(ctx, func(view *pb.View) bool { return !view.GetTable().GetPaused() })
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
