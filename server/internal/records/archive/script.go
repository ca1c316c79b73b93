package archive

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/internal/jsonfile"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// defeats are the endings off the board that have a loser.
var defeats = []pb.Ending{pb.Ending_ENDING_RESIGNED, pb.Ending_ENDING_TIMEOUT, pb.Ending_ENDING_ABANDONED, pb.Ending_ENDING_DOUBLE_DECLINED}

// Script returns what a replay needs of the record.
func (g *Game) Script() *stored.Script {
	script := &stored.Script{
		Setup: &stored.Setup{Position: g.InitialDFEN, Doubling: g.Doubling},
		White: g.Players.White.occupant(g.whiteID),
		Black: g.Players.Black.occupant(g.blackID),
	}
	if v := g.Variant; v != nil {
		script.Setup.Variant = &stored.Variant{Id: v.ID, Name: names.Salvage(v.Name), Definition: v.Definition}
	}
	if ending := endingOf(g.Termination); g.Result != "*" || ending == pb.Ending_ENDING_ABORTED {
		if g.Result == "1/2-1/2" && slices.Contains(defeats, ending) && !g.drawnForLackOfMaterial(ending) {
			ending = pb.Ending_ENDING_UNSPECIFIED
		}
		script.Result = &pb.Result{Winner: map[string]pb.Side{"1-0": games.White, "0-1": games.Black}[g.Result], Ending: ending}
	}
	for _, turn := range g.Turns {
		told := &stored.ScriptTurn{Actions: turn.Moves}
		for _, face := range turn.Dice {
			told.Faces = append(told.Faces, byte(min(max(face, 0), 7))) // so that no number wraps round to a face
		}
		script.Turns = append(script.Turns, told)
	}
	for _, event := range g.Events {
		if event.Type == "DOUBLE_ACCEPT" && event.Turn >= 1 && event.Turn <= len(script.Turns) {
			script.Turns[event.Turn-1].Doubled = true
		}
	}
	if g.firstRollGiven() && len(g.Turns) > 0 { // it may be fewer than three dice
		script.Setup.Position = joinDice(g.InitialDFEN, script.Turns[0].GetFaces())
	}
	return script
}

// drawnForLackOfMaterial reports whether a draw with that ending can be one that the rules give.
func (g *Game) drawnForLackOfMaterial(ending pb.Ending) bool {
	return g.Variant != nil && g.Variant.Definition != "" && ending != pb.Ending_ENDING_DOUBLE_DECLINED
}

func (g *Game) firstRollGiven() bool {
	return g.Variant == nil && g.Fairness != nil && g.Fairness.FirstRollGiven
}

func joinDice(position string, faces []byte) string {
	letters := "?PNBRQK?"
	if strings.Contains(position, " b ") {
		letters = strings.ToLower(letters)
	}
	dice := make([]byte, len(faces))
	for i, face := range faces {
		dice[i] = letters[face]
	}
	return position + " " + string(dice)
}

func (p Player) occupant(id string) *stored.Occupant {
	return &stored.Occupant{Device: id, Name: p.Name, Program: p.Bot, Rating: &stored.Rating{Value: p.Rating}}
}

// Replay plays the record's actions through to its result.
func (g *Game) Replay(library games.Library) (*replay.Replay, error) {
	played, err := replay.Of(library, g.Script())
	if errors.Is(err, games.ErrMissing) {
		return nil, RulesMissing(g.Name())
	} else if fault, ok := errors.AsType[replay.Fault](err); ok {
		return nil, jsonfile.In(g.fieldOf(fault.Part), err)
	} else if err != nil {
		return nil, err
	}
	if len(played.Frames[0].Game.Dice()) > 0 && !g.firstRollGiven() { // they would stand in for the first turn's, unchecked
		return nil, errors.New(`start position: it has dice, which belong in the first turn (in "initialDfen")`)
	}
	if stated := endingOf(g.Termination); followsFromRules(stated) && endingOnBoard(played) != stated {
		return nil, fmt.Errorf(`turn %d: the record stops here with %s, which its moves do not reach (in "termination")`, len(g.Turns), g.Termination)
	}
	return played, nil
}

// fieldOf names the field of the record that a part of its script came from.
func (g *Game) fieldOf(part replay.Part) string {
	if part == replay.InSetup && g.Variant != nil {
		if _, err := fairy.ParseVariant(g.Variant.Definition); err != nil && !g.Variant.writtenInGo() {
			return "variant.definition"
		}
	}
	return [...]string{replay.InSetup: "initialDfen", replay.InTurns: "turns", replay.InDice: "dice", replay.InActions: "moves", replay.InResult: "result"}[part]
}

// endingOnBoard returns the ending that the last position gives, if any.
func endingOnBoard(played *replay.Replay) pb.Ending {
	if played.Final.Result() == nil && played.Result.GetWinner() == games.Nobody && games.Dead(played.Final) {
		return pb.Ending_ENDING_NO_PROGRESS
	}
	return played.Final.Result().GetEnding()
}

func followsFromRules(ending pb.Ending) bool {
	return slices.Contains([]pb.Ending{
		pb.Ending_ENDING_KING_CAPTURED, pb.Ending_ENDING_NO_PROGRESS,
		pb.Ending_ENDING_CHECKMATE, pb.Ending_ENDING_STALEMATE, pb.Ending_ENDING_REPETITION,
		pb.Ending_ENDING_NO_MOVES, pb.Ending_ENDING_BY_RULE, pb.Ending_ENDING_GOAL_REACHED,
		pb.Ending_ENDING_EXTINCTION, pb.Ending_ENDING_CHECKS_GIVEN, pb.Ending_ENDING_PERPETUAL_CHECK,
	}, ending)
}
