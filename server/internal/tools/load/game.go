package load

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/tools/autoplay"
)

// maxHeadStart presses take the rooms out of step: else all would roll in the same second.
const maxHeadStart = 3

// refusalPause is how long a room waits before it asks again for its next game.
const refusalPause = 5 * time.Second

// Script says how the rooms of a run play.
type Script struct {
	// URLs are shared out among a room's sockets.
	URLs       []string
	Spectators int
	// Bot, if set, is the level of every opponent.
	Bot string
	// Position is where games start; the usual array if empty.
	Position string
	// Wander, if set, is the share of presses that move the cursor aimlessly. The rest are OK.
	Wander float64
	// Taps sends a press as one message, and not as a down and an up.
	Taps bool

	// Watched has the time from each action being due until each spectator had it.
	Watched Times
	// Finished counts the games that have ended.
	Finished atomic.Int64
	// Refused counts those that the server would not start.
	Refused atomic.Int64
}

// Game is a room in which real games are played, one after another.
type Game struct {
	script     *Script
	players    []*device
	spectators []*device
	// retryAt is when to ask again for a game that was refused. It is zero during a game.
	retryAt time.Time

	mu      sync.Mutex
	actions map[uint32]time.Time // when OK was last due, by the log's position then
}

// Start connects a room and starts its first game. Close it, whatever the error.
func (s *Script) Start(ctx context.Context) (*Game, error) {
	g := &Game{script: s, players: []*device{{}}}
	if s.Bot == "" {
		g.players = append(g.players, &device{})
	}
	for range s.Spectators {
		g.spectators = append(g.spectators, &device{moved: g.watched})
	}
	if err := g.Connect(ctx, s.URLs); err != nil {
		return g, err
	}
	err := g.begin(ctx)
	ctx, cancel := context.WithTimeout(ctx, setUpPatience)
	defer cancel()
	for presses := rand.N(maxHeadStart + 1); presses > 0 && err == nil; presses-- {
		_, _, err = g.Press(ctx, time.Now())
	}
	return g, err
}

// Connect connects every socket, afresh if it is open.
func (g *Game) Connect(ctx context.Context, urls []string) error {
	first := rand.N(len(urls))
	return g.ConnectInOrder(ctx, slices.Concat(urls[first:], urls[:first]))
}

// ConnectInOrder is Connect with the first URL for the player who creates the games, and the next for their opponent.
func (g *Game) ConnectInOrder(ctx context.Context, urls []string) error {
	devices := slices.Concat(g.players, g.spectators)
	return Each(ctx, len(devices), func(ctx context.Context, i int) error { return devices[i].connect(ctx, urls[i%len(urls)]) })
}

func (g *Game) begin(ctx context.Context) error {
	g.mu.Lock()
	g.actions = map[uint32]time.Time{}
	g.mu.Unlock()
	create := &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: g.script.Position, Bot: g.script.Bot}
	if create.Bot != "" {
		create.Mode = pb.Mode_MODE_BOT
	}
	if err := g.players[0].request(ctx, &pb.Input{Kind: &pb.Input_Create{Create: create}}); err != nil {
		if errors.Is(err, ErrRefused) {
			g.script.Refused.Add(1)
		}
		return err
	}
	table := g.players[0].view().GetTable()
	for _, guest := range g.players[1:] {
		if err := guest.request(ctx, &pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: table.GetCode()}}}); err != nil {
			return err
		}
	}
	for _, player := range g.players {
		player.seed()
	}
	return Each(ctx, len(g.spectators), func(ctx context.Context, i int) error {
		return g.spectators[i].request(ctx, &pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: table.GetGame()}}})
	})
}

// Press implements Room. After a game's last key it starts the next game.
func (g *Game) Press(ctx context.Context, due time.Time) (answered time.Time, stored bool, err error) {
	if !g.retryAt.IsZero() {
		return time.Time{}, false, g.next(ctx)
	}
	player, view := g.mover()
	button, revision := g.choose(view), view.GetFocus().GetRevision()
	if button == pb.Button_BUTTON_OK && len(g.spectators) > 0 {
		g.mu.Lock()
		g.actions[revision.GetPosition()] = due
		g.mu.Unlock()
	}
	phases := downAndUp
	if g.script.Taps {
		phases = tap
	}
	answered, stored, err = player.press(ctx, view, button, phases)
	if err == nil && player.view().GetTable().GetResult() != nil {
		g.script.Finished.Add(1)
		err = g.next(ctx)
	}
	return answered, stored, err
}

// next starts the game after one that has ended. If that is refused, the room sits out for a while.
func (g *Game) next(ctx context.Context) error {
	if time.Now().Before(g.retryAt) {
		return nil
	}
	g.retryAt = time.Time{}
	err := g.begin(ctx)
	if errors.Is(err, ErrRefused) {
		g.retryAt, err = time.Now().Add(refusalPause), nil
	}
	return err
}

// mover returns the player on turn, or while neither is, the first.
func (g *Game) mover() (*device, *pb.View) {
	for _, player := range g.players {
		if view := player.view(); slices.Contains(view.GetSeats(), view.GetTable().GetMover()) {
			return player, view
		}
	}
	return g.players[0], g.players[0].view()
}

func (g *Game) choose(view *pb.View) pb.Button {
	button, waited := autoplay.Next(view)
	choices := view.GetChoices()
	at := slices.IndexFunc(choices, func(c *pb.Choice) bool { return c.GetSquare() == view.GetFocus().GetCursor() })
	switch {
	case !waited:
		return pb.Button_BUTTON_LEFT // there is nothing to do, but a key is due
	case at < 0 || g.script.Wander == 0:
		return button
	case rand.Float64() < g.script.Wander:
		for _, arrow := range rand.Perm(len(choices[at].GetPress())) {
			if int(choices[at].GetPress()[arrow]) != at {
				return pb.Button_BUTTON_UP + pb.Button(arrow)
			}
		}
	}
	return pb.Button_BUTTON_OK
}

func (g *Game) watched(from uint32) {
	g.mu.Lock()
	due, timed := g.actions[from]
	g.mu.Unlock()
	if timed {
		g.script.Watched.Add(time.Since(due))
	}
}

// Close implements Room.
func (g *Game) Close() {
	for _, d := range slices.Concat(g.players, g.spectators) {
		d.Close()
	}
}

// Open starts rooms, a few at a time, and leaves out any that is refused.
// The caller closes those that it returns, whatever the error.
func Open[R Room](ctx context.Context, count int, start func(context.Context) (R, error)) ([]Room, error) {
	var mu sync.Mutex
	var rooms []Room
	err := Each(ctx, count, func(ctx context.Context, _ int) error {
		room, err := start(ctx)
		if errors.Is(err, ErrRefused) {
			room.Close()
			return nil
		}
		mu.Lock()
		defer mu.Unlock()
		rooms = append(rooms, room)
		return err
	})
	return rooms, err
}

// Close closes rooms.
func Close(rooms []Room) {
	for _, room := range rooms {
		room.Close()
	}
}
