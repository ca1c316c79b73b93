package client

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	maxFrameBytes = 4 << 10
	maxPending    = 128
	// An input refused for a pause is tried again when the pause ends, but no
	// sooner and no later than these.
	minRetryWait = 100 * time.Millisecond
	maxRetryWait = time.Second
)

// Key sends one raw event of a remote.
func (c *Client) Key(ctx context.Context, button pb.Button, phase pb.KeyPhase) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Key{Key: &pb.Key{Button: button, Phase: phase}}})
}

// SendKey is Key for an interactive program: it returns at once, and does not
// wait for the keys before it. [Client.Cursor] already shows its effect. It
// fails if the client has stopped or 128 inputs are unanswered. A key that the
// server refuses is not reported, and not tried again. Keys that a lost
// connection has held up for 3 s are dropped.
func (c *Client) SendKey(button pb.Button, phase pb.KeyPhase) error {
	if err := context.Cause(c.lifetime); err != nil {
		return err
	}
	view := c.View()
	_, err := c.post(&pb.Input{
		Screen:   view.GetScreen().GetId(),
		Revision: view.GetFocus().GetRevision(),
		Kind:     &pb.Input_Key{Key: &pb.Key{Button: button, Phase: phase}},
	}, time.Now())
	c.wakeWriter()
	return err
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

// Join takes the open seat of the game with this code.
func (c *Client) Join(ctx context.Context, code string) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: code}}})
}

// Seek enters the queue for a quick match. It returns at once, and a later view shows the game or a proposal.
func (c *Client) Seek(ctx context.Context, seek *pb.Seek) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Seek{Seek: seek}})
}

// Watch shows the game with this code or id.
func (c *Client) Watch(ctx context.Context, game string) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: game}}})
}

// Review opens a finished or imported game in the trainer.
func (c *Client) Review(ctx context.Context, review *pb.Review) error {
	return c.send(ctx, &pb.Input{Kind: &pb.Input_Review{Review: review}})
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
	// SendKey, or a caller that gave up, may have left inputs unanswered.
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
	sent, err := c.post(input, time.Time{})
	if err != nil {
		return nil, err
	}
	c.wakeWriter()
	if err := c.await(ctx, func(s *state) bool { return s.answered >= sent.seq }); err != nil {
		return nil, err
	}
	return sent.refusal, nil
}

// post adds the input to the pending ones.
func (c *Client) post(input *pb.Input, pressedAt time.Time) (*pending, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.state.pending) >= maxPending {
		return nil, &Refusal{Reason: pb.Reason_REASON_TOO_FAST, Text: "Too many keys are waiting for their answers."}
	}
	input.Seq = c.state.lastSeq() + 1
	frame, err := c.encoding().marshal(&pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: input}})
	if err != nil {
		return nil, err
	}
	if len(frame) > maxFrameBytes {
		// The server would hang up on it, and again each time it was resent.
		return nil, &Refusal{Reason: pb.Reason_REASON_TOO_LARGE, Text: "The message is over 4 KiB."}
	}
	posted := &pending{seq: input.GetSeq(), input: input, frame: frame, scene: sceneOf(c.state.view), pressedAt: pressedAt}
	c.state.pending = append(c.state.pending, posted)
	return posted, nil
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
