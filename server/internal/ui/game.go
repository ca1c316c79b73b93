package ui

import (
	"cmp"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// Game is a room's scene as one viewer sees it.
type Game struct {
	Scene       *stage.Scene
	Focus       stage.Focus
	Player      string // the viewer
	Flipped     bool   // a spectator's choice
	ResultShown bool
	Past        []*stage.Turn // the consecutive turns last read for a spectator who looks back

	command stage.Command // reused, so that a cursor key allocates nothing
}

// Order returns a command for the room as an effect.
func (g *Game) Order(command stage.Command) Effect {
	g.command = command
	return &g.command
}

// Holds reports whether the viewer has a side's seat.
func (g *Game) Holds(side pb.Side) bool {
	return side != games.Nobody && g.Scene.Seat(side).Player == g.Player
}

// Side returns the viewer's seat; with both, the one that is to act.
func (g *Game) Side() pb.Side {
	for _, side := range [...]pb.Side{g.Scene.Awaited, games.Other(g.Scene.Awaited)} {
		if g.Holds(side) {
			return side
		}
	}
	return games.Nobody
}

// Seated reports whether the viewer plays.
func (g *Game) Seated() bool { return g.Side() != games.Nobody }

// OnTurn reports whether the viewer is the mover.
func (g *Game) OnTurn() bool { return g.Holds(g.Scene.Table.GetMover()) }

// Steers reports whether the viewer's arrows move the cursor now.
func (g *Game) Steers() bool { return g.OnTurn() && g.Holds(g.Scene.Awaited) && !g.Paused() }

// Mode says who plays whom.
func (g *Game) Mode() pb.Mode { return g.Scene.Setup.GetMode() }

// HasDice reports whether a match's turns start with a roll.
func (g *Game) HasDice() bool { return g.Scene.Table.GetCommitment() != "" }

// Phase says what the table waits for.
func (g *Game) Phase() pb.Phase { return g.Scene.Table.GetPhase() }

// Paused reports whether the room is recovering from a fault.
func (g *Game) Paused() bool { return g.Scene.Table.GetPaused() }

// Reviewing reports whether the room runs a review, and not a match.
func (g *Game) Reviewing() bool { return g.Scene.Study != nil }

// Committed reports whether the viewer is in a game that another person is
// waiting on. It is false of a nil game.
func (g *Game) Committed() bool {
	return g != nil && g.Mode() == pb.Mode_MODE_ONLINE && g.Seated() && g.Scene.Result == nil && g.Phase() != pb.Phase_PHASE_WAITING
}

// IsYou reports whether a side is the one person at this device.
func (g *Game) IsYou(side pb.Side) bool {
	return g.Holds(side) && g.Mode() != pb.Mode_MODE_HOT_SEAT && !g.Reviewing()
}

// Guided returns the letter of the piece in hand or under the cursor, in a variant; else 0.
func (g *Game) Guided() byte {
	if g.Scene.Setup.GetVariant() == nil {
		return 0
	}
	square, ok := cursor.ParseSquare(cmp.Or(g.Focus.InHand, g.Focus.Cursor))
	if !ok {
		return 0
	}
	board := g.Scene.Table.GetBoard()
	return board.GetRows()[int(board.GetRanks())-1-int(square.Rank)][square.File]
}

// UpsideDown reports whether the viewer sees the board with Black at the bottom.
func (g *Game) UpsideDown() bool {
	switch white, black := g.Holds(games.White), g.Holds(games.Black); {
	case white && black:
		return g.Scene.Flipped
	case white || black:
		return black
	default:
		return g.Flipped != (g.Reviewing() && g.Scene.Flipped)
	}
}
