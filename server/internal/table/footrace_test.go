package table

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// footrace has no dice and a board of 3 files by 10 ranks. In turn each runner
// goes one to three squares up or down its own file, and the first across wins.
type footrace struct {
	run   [2]int8 // squares covered
	mover pb.Side
	moved bool
}

const trackLength = 9

func startFootrace(string) (rules.Game, error) { return footrace{mover: white}, nil }

func (f footrace) Size() cursor.Board     { return cursor.Board{Files: 3, Ranks: trackLength + 1} }
func (f footrace) Notation() string       { return fmt.Sprint(f.run, f.mover) }
func (f footrace) Mover() pb.Side         { return f.mover }
func (f footrace) NeedsRoll() bool        { return false }
func (f footrace) Dice() []*pb.Die        { return nil }
func (f footrace) Danger(pb.Side) int     { return 0 }
func (f footrace) Chance(pb.Side) float64 { return 0.5 }

func (f footrace) Roll([]byte) (rules.Game, error) { return nil, errors.New("there are no dice") }

func (f footrace) square(side pb.Side, ahead int8) cursor.Square {
	if side == white {
		return cursor.Square{File: 0, Rank: f.run[0] + ahead}
	}
	return cursor.Square{File: 2, Rank: trackLength - f.run[1] - ahead}
}

func (f footrace) Board() *pb.Board {
	cells := bytes.Repeat([]byte("."), 3*(trackLength+1))
	for i, side := range rules.Sides {
		at := f.square(side, 0)
		cells[3*(trackLength-at.Rank)+at.File] = "Pp"[i]
	}
	board := &pb.Board{Files: 3, Ranks: trackLength + 1}
	for row := range slices.Chunk(cells, 3) {
		board.Rows = append(board.Rows, string(row))
	}
	return board
}

func (f footrace) Result() *pb.Result {
	if f.run[f.mover-white] < trackLength {
		return nil
	}
	return &pb.Result{Winner: f.mover, Ending: pb.Ending_ENDING_KING_CAPTURED}
}

func (f footrace) Moves() (moves []entry.Move) {
	for ahead := int8(1); !f.moved && ahead <= min(3, trackLength-f.run[f.mover-white]); ahead++ {
		from, to := f.square(f.mover, 0), f.square(f.mover, ahead)
		moves = append(moves, entry.Move{Name: from.String() + to.String(), Steps: []entry.Step{{Square: from}, {Square: to}}})
	}
	return moves
}

func (f footrace) Play(name string) (rules.Game, *pb.Action, error) {
	for i, move := range f.Moves() {
		if move.Name == name {
			f.run[f.mover-white] += int8(i + 1)
			f.moved = true
			slide := &pb.Slide{From: move.Steps[0].Square.String(), To: move.Steps[1].Square.String()}
			return f, &pb.Action{Name: name, Slides: []*pb.Slide{slide}}, nil
		}
	}
	return nil, nil, errors.New("no such move")
}

func (f footrace) Pass() (rules.Game, error) {
	return footrace{run: f.run, mover: rules.Other(f.mover)}, nil
}

func (f footrace) Plan(string, *rand.Rand, func() bool) ([]string, error) {
	return []string{f.Moves()[0].Name}, nil
}

// sprint moves the runner as far up the screen as it can go.
func (r *rig) sprint(device string) {
	r.Helper()
	r.ok(device)
	r.do(device, arrow(cursor.Up))
	r.do(device, arrow(cursor.Up))
	r.ok(device)
}

func TestGameWithoutDiceOnAnotherBoard(t *testing.T) {
	r := beginWith(t, startFootrace, online(&stored.Setup{TimeControl: blitz}))
	r.expect(white, toMove)
	r.expectClock(white, 180*sec, false) // until her first action
	r.sprint(ann)
	r.expectFocus("c10", "")
	r.sprint(bob)

	r.do(ann, offer(Draw))
	r.sprint(ann)
	equal(t, "her offer outlasts her turn", r.view().GetOffer().GetKind(), Draw)
	r.restart(time.Hour)
	r.sprint(bob)
	equal(t, "his move declines it", r.view().GetOffer(), nil)
	r.sprint(ann)
	r.expectEnd(white, pb.Ending_ENDING_KING_CAPTURED)
	equal(t, "board", strings.Join(r.view().GetBoard().GetRows(), " "), "P.. ... ... ... ... ... ..p ... ... ...")
}

func TestGameWithoutDiceIsAbortedIfNobodyMoves(t *testing.T) {
	r := beginWith(t, startFootrace, online(nil))
	r.after(10 * time.Minute)
	r.expectEnd(nobody, pb.Ending_ENDING_ABORTED)
}

func TestBotPlaysAGameWithoutDice(t *testing.T) {
	r := beginWith(t, startFootrace, withBot(nil))
	r.sprint(ann)
	r.ok(ann)
	r.after(600 * ms)
	r.expect(white, toMove)
	equal(t, "the bot's move", r.view().GetLastActions()[0].GetName(), "c10c9")
}
