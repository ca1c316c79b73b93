package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// How long to stay for a person's offer of a rematch.
	rematchWait = 30 * time.Second
	// A dialog refuses answers for a moment after it opens.
	retryPause = 100 * time.Millisecond
	// A pause takes at most one part in this many of the clock.
	clockShare = 200
)

// Seat plays for a device that has created or joined an online game, or that seeks one. It uses
// nothing that the protocol does not offer to every client.
type Seat struct {
	Device *client.Client
	Player Player
	Random *rand.Rand
	// Pace is the pause before each roll and action, so that people can follow.
	Pace time.Duration
	// Seek, if set, has it join the quick-match queue, and again after each game.
	Seek *pb.Seek
	// Finished is called at the end of each game, with the side that the bot had.
	Finished func(table *pb.Table, side pb.Side)

	plan     plan
	reported string // the last game given to Finished
	leaveAt  time.Time
}

// plan is a turn that is being played out. It is made once, at the roll,
// because a position in mid-turn does not say all that the rules need.
type plan struct {
	game        string
	turn        uint32
	firstAction uint32
	actions     []engine.Action
}

// Run plays the game and any rematches, or with Seek one game after another.
// If ctx ends or the player forfeits, it
// resigns, so that nobody is left waiting, and returns the cause.
func (s *Seat) Run(ctx context.Context) error {
	if err := s.follow(ctx, s.step); err != nil {
		return errors.Join(err, s.resign(ctx))
	}
	return nil
}

// follow calls step with the latest view until it is done, and again after a
// refusal that only means that the input came at a bad moment.
func (s *Seat) follow(ctx context.Context, step func(context.Context, *pb.View) (done bool, err error)) error {
	for ctx.Err() == nil {
		view := s.Device.View()
		done, err := step(ctx, view)
		if refusal, ok := errors.AsType[*client.Refusal](err); ok && (s.Device.View() != view || mistimed(refusal)) {
			pause(ctx, retryPause)
		} else if done || err != nil && ctx.Err() == nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func mistimed(refusal *client.Refusal) bool {
	return slices.Contains([]pb.Reason{
		pb.Reason_REASON_STALE, pb.Reason_REASON_TOO_FAST, pb.Reason_REASON_DROPPED, pb.Reason_REASON_PAUSED,
	}, refusal.Reason)
}

func (s *Seat) step(ctx context.Context, view *pb.View) (done bool, err error) {
	table, screen := view.GetTable(), view.GetScreen()
	if s.Seek != nil && (len(view.GetSeats()) == 0 || table.GetResult() != nil) {
		return false, s.queue(ctx, view)
	}
	if len(view.GetSeats()) != 1 {
		return true, errors.New("the bot has no seat in the game")
	}
	side := view.GetSeats()[0]
	switch prompt := screen.GetPrompt().GetId(); {
	case table.GetResult() != nil:
		return s.afterGame(ctx, view, side)
	case screen.GetName() == "offer":
		return false, s.answer(ctx, view, accepts(table, side))
	case screen.GetName() == "menu":
		return false, s.chooseRow(ctx, view, "menu.double", "menu.resume")
	case prompt == "prompt.roll_or_double" && doubles(table, side):
		return false, s.Device.Press(ctx, pb.Button_BUTTON_MENU)
	case prompt == "prompt.roll" || prompt == "prompt.roll_or_double" || prompt == "prompt.claim":
		if !s.keepPace(ctx, view, side) {
			return false, nil
		}
		return false, s.Device.Press(ctx, pb.Button_BUTTON_OK)
	case table.GetPhase() == pb.Phase_PHASE_MOVE && table.GetMover() == side:
		return false, s.act(ctx, view, side)
	default:
		return false, s.awaitChange(ctx, view)
	}
}

func (s *Seat) act(ctx context.Context, view *pb.View, side pb.Side) error {
	table := view.GetTable()
	if s.plan.game != table.GetGame() || s.plan.turn != table.GetTurn() {
		game, err := engine.ParseDFEN(table.GetPosition())
		if err != nil {
			return fmt.Errorf("the game is not one that the bot can play: %w", err)
		}
		actions, err := s.Player.Turn(ctx, game, s.Random)
		if err != nil {
			return fmt.Errorf("the player forfeits: %w", err)
		}
		s.plan = plan{table.GetGame(), table.GetTurn(), table.GetActionCount(), actions}
	}
	next := table.GetActionCount() - s.plan.firstAction
	if next >= uint32(len(s.plan.actions)) {
		return errors.New("the server expects more of the turn than the rules allow")
	}
	if !s.keepPace(ctx, view, side) {
		return nil
	}
	return s.Device.Play(ctx, s.plan.actions[next].String())
}

// keepPace pauses, and reports whether the view still asks for the same thing.
func (s *Seat) keepPace(ctx context.Context, view *pb.View, side pb.Side) bool {
	pace := s.Pace
	if own, _ := players(view.GetTable(), side); own.GetClock() != nil {
		pace = min(pace, time.Duration(own.GetClock().GetLeftMs())*time.Millisecond/clockShare)
	}
	pause(ctx, pace)
	before, now := view.GetScreen(), s.Device.View().GetScreen()
	return now.GetId() == before.GetId() && now.GetPrompt().GetId() == before.GetPrompt().GetId()
}

func (s *Seat) afterGame(ctx context.Context, view *pb.View, side pb.Side) (done bool, err error) {
	table := view.GetTable()
	s.report(table, side)
	if view.GetScreen().GetName() == "offer" {
		s.leaveAt = time.Now().Add(rematchWait)
		return false, s.answer(ctx, view, true)
	}
	if _, opponent := players(table, side); opponent.GetBot() {
		return true, nil
	}
	waiting, cancel := context.WithDeadline(ctx, s.leaveAt)
	defer cancel()
	return s.awaitChange(waiting, view) != nil, nil
}

func (s *Seat) report(table *pb.Table, side pb.Side) {
	if s.reported != table.GetGame() {
		s.reported, s.leaveAt = table.GetGame(), time.Now().Add(rematchWait)
		s.Finished(table, side)
	}
}

func (s *Seat) awaitChange(ctx context.Context, view *pb.View) error {
	_, err := s.Device.Await(ctx, func(latest *pb.View) bool { return latest != view })
	return err
}

func players(table *pb.Table, side pb.Side) (own, opponent *pb.Player) {
	if side == pb.Side_SIDE_WHITE {
		return table.GetWhite(), table.GetBlack()
	}
	return table.GetBlack(), table.GetWhite()
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
