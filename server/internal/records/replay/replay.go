// Package replay lays a whole game out as frames, and finds those at which
// someone who studies one side's play should stop. It is pure.
package replay

import (
	"errors"
	"fmt"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Replay is a script that has been found to keep to the rules.
type Replay struct {
	Turns  []Turn
	Frames []Frame
	// Final is the game after the last turn, which is left open if it won or was cut short.
	Final games.Game
	// Result is nil if it is not known.
	Result *pb.Result
}

// Turn is a roll and what was played on it.
type Turn struct {
	Rolled  games.Game
	Actions []string
	Blocked bool // there was no legal action
	Partial bool // the game stopped before the turn was complete
	mover   pb.Side
}

// Frame is one picture of the game.
type Frame struct {
	Kind   FrameKind
	Turn   int // counts both sides' rolls so far
	Played int // how many of that turn's actions are on the board
	Game   games.Game
	Cube   *pb.Cube // nil without doubling
}

// FrameKind is what a frame adds to the one before.
type FrameKind uint8

// The kinds of frame.
const (
	Start FrameKind = iota
	Offer           // of a double
	Acceptance
	Roll
	Action
	End
)

// Fault is in the error for a script that breaks the rules.
type Fault struct {
	error
	Part Part
}

func (f Fault) Unwrap() error { return f.error }

// Part is where in a script a fault is.
type Part uint8

// The parts of a script.
const (
	InSetup Part = iota
	InTurns
	InDice
	InActions
	InResult
)

const (
	maxCube = 64
	// usualFrames bounds the room that is made for a script before it is known to be legal.
	usualFrames = 1024
)

// Of replays a script. An error names the turn and the cause.
func Of(library games.Library, script *stored.Script) (*Replay, error) {
	game, err := library.Start(script.GetSetup())
	if err != nil {
		return nil, fmt.Errorf("start position: %w", Fault{err, InSetup})
	}
	r := &Replay{Final: game, Result: script.GetResult(), Frames: append(make([]Frame, 0, framesOf(script)), Frame{Game: game})}
	r.Turns = slices.Grow(r.Turns, min(len(script.GetTurns()), usualFrames))
	if script.GetSetup().GetDoubling() {
		r.Frames[0].Cube = &pb.Cube{Value: 1}
	}
	for i, turn := range script.GetTurns() {
		if err := r.play(turn, i == len(script.GetTurns())-1); err != nil {
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	r.addEnd(r.Result)
	if reached := r.Final.Result(); reached != nil {
		if r.Result != nil && r.Result.GetWinner() != reached.GetWinner() {
			return nil, Fault{fmt.Errorf("the record states the result %s, but its turns give %s", Score(r.Result), Score(reached)), InResult}
		}
		r.Result = reached
	}
	return r, nil
}

// framesOf estimates how many frames a script has, up to usualFrames.
func framesOf(script *stored.Script) int {
	count := 2 // the start and the end
	for _, turn := range script.GetTurns() {
		count += 1 + len(turn.GetActions())
	}
	return min(count, usualFrames)
}

// Score returns "1-0", "0-1", "1/2-1/2", or "*" for a game without a result.
func Score(result *pb.Result) string {
	if result == nil || result.GetEnding() == pb.Ending_ENDING_ABORTED {
		return "*"
	}
	return map[pb.Side]string{games.White: "1-0", games.Black: "0-1", games.Nobody: "1/2-1/2"}[result.GetWinner()]
}

// add appends a frame of the game as it now stands.
func (r *Replay) add(kind FrameKind) *Frame {
	frame := r.Frames[len(r.Frames)-1]
	frame.Kind, frame.Game = kind, r.Final
	r.Frames = append(r.Frames, frame)
	return &r.Frames[len(r.Frames)-1]
}

func (r *Replay) addEnd(stated *pb.Result) {
	if stated.GetEnding() == pb.Ending_ENDING_DOUBLE_DECLINED {
		r.add(Offer)
	}
	r.add(End)
}

func (r *Replay) play(told *stored.ScriptTurn, last bool) (err error) {
	if r.Final.Result() != nil {
		return Fault{errors.New("the game is over"), InTurns}
	}
	if told.GetDoubled() {
		value := r.add(Offer).Cube.GetValue()
		r.add(Acceptance).Cube = &pb.Cube{Value: min(2*max(value, 1), maxCube), Owner: games.Other(r.Final.Mover())}
	}
	if r.Final.NeedsRoll() {
		if r.Final, err = r.Final.Roll(told.GetFaces()); err != nil {
			return Fault{err, InDice}
		}
	}
	turn := Turn{Rolled: r.Final, Actions: told.GetActions(), mover: r.Final.Mover()}
	roll := r.add(Roll)
	roll.Turn, roll.Played = len(r.Turns)+1, 0
	for _, action := range turn.Actions {
		if r.Final, err = r.Final.After(action); err != nil {
			return Fault{err, InActions}
		}
		r.add(Action).Played++
	}
	left := r.Final.Moves()
	turn.Partial, turn.Blocked = len(left) > 0, len(left)+len(turn.Actions) == 0
	r.Turns = append(r.Turns, turn)
	switch {
	case turn.Partial && !last:
		return Fault{fmt.Errorf("the turn stops early: %s could still be played", left[0].Name), InActions}
	case !turn.Partial && r.Final.Result() == nil:
		r.Final, err = r.Final.Pass()
	}
	return err
}
