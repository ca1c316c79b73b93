package games

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rollroom/rollroom/internal/fairy"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Outline is what menus and boards show of a fairy game. Nobody may change it.
type Outline struct {
	*fairy.Variant
	// Board has the pieces as they start.
	Board *pb.Board
	// River is how many ranks lie on White's bank, or 0 if the game has no river.
	River int
}

// outlines only saves work, as a menu asks for every game's at each key.
var outlines = struct {
	sync.Mutex
	byRules map[*game.Rules]*Outline
}{byRules: map[*game.Rules]*Outline{}}

// Outline returns nil for anything but a fairy game.
func (Library) Outline(variant *stored.Variant) *Outline {
	if variant.GetDefinition() == "" {
		return nil
	}
	rules, err := fairyRules(variant.GetDefinition())
	if err != nil {
		return nil
	}
	return outlineOf(rules)
}

// outlineOf takes a fairy game's rules.
func outlineOf(rules *game.Rules) *Outline {
	outlines.Lock()
	defer outlines.Unlock()
	if outlines.byRules[rules] == nil {
		if len(outlines.byRules) == maxCompiled {
			clear(outlines.byRules)
		}
		outlines.byRules[rules] = newOutline(rules)
	}
	return outlines.byRules[rules]
}

func newOutline(rules *game.Rules) *Outline {
	start, _ := rules.Start("") // only a given position can be wrong
	o := &Outline{Variant: start.(*variantGame).game.Position().Variant(), Board: boardOf(rules, start)}
	o.Board.Pieces = pieceNames(rules)
	for i, kind := range o.Kinds {
		o.Board.Pieces[i].Altered = altered(kind)
	}
	o.addAreas()
	return o
}

// annotate adds all but the pieces' places to the board of a position.
func (o *Outline) annotate(board *pb.Board, at *fairy.Position) {
	checks := func(black bool) *pb.Checks {
		needed := o.Rules.Checks.Of(black)
		if needed == 0 {
			return nil
		}
		left := at.ChecksLeft(black) // a given position may ask for more than the rules
		return &pb.Checks{Given: uint32(max(needed-left, 0)), Needed: uint32(max(needed, left))}
	}
	board.Pieces, board.Areas = o.Board.GetPieces(), o.Board.GetAreas()
	board.WhiteChecks, board.BlackChecks = checks(false), checks(true)
	if o.Rules.MustCapture {
		moves := at.Moves()
		board.MustCapture = len(moves) > 0 && len(at.Board().Captures(moves[0])) > 0
	}
}

func (o *Outline) addAreas() {
	for _, kind := range o.Kinds {
		for _, black := range [...]bool{false, true} {
			region, confined := kind.Movement.Region(black)
			if kind.Letter == o.Rules.Royal.Of(black) && confined && !o.Everywhere(region) {
				o.addArea(pb.AreaKind_AREA_KIND_PALACE, region)
			}
		}
		if near, _ := kind.Movement.Region(false); o.River == 0 && o.keepsToItsHalf(kind) {
			o.River = int(o.Board.GetRanks()) / 2
			o.addArea(pb.AreaKind_AREA_KIND_BANK, near)
		}
	}
	o.addArea(pb.AreaKind_AREA_KIND_WHITE_GOAL, o.Rules.Goal.Squares.Of(false))
	o.addArea(pb.AreaKind_AREA_KIND_BLACK_GOAL, o.Rules.Goal.Squares.Of(true))
}

func (o *Outline) area() int { return int(o.Board.GetFiles() * o.Board.GetRanks()) }

// Everywhere reports whether a region is the whole board.
func (o *Outline) Everywhere(region fairy.Region) bool {
	return len(slices.Collect(region.Squares())) == o.area()
}

// keepsToItsHalf holds for xiangqi's elephant, and is what makes a river.
func (o *Outline) keepsToItsHalf(kind *fairy.Kind) bool {
	isHalf := func(black bool) bool {
		region, _ := kind.Movement.Region(black)
		squares := slices.Collect(region.Squares())
		across := func(s fairy.Square) bool { return (s.Rank() >= int(o.Board.GetRanks())/2) != black }
		return 2*len(squares) == o.area() && !slices.ContainsFunc(squares, across)
	}
	return isHalf(false) && isHalf(true)
}

func (o *Outline) addArea(kind pb.AreaKind, region fairy.Region) {
	if region == (fairy.Region{}) {
		return
	}
	bits := make([]byte, (o.area()+7)/8)
	for s := range region.Squares() {
		at := (int(o.Board.GetRanks())-1-s.Rank())*int(o.Board.GetFiles()) + s.File()
		bits[at/8] |= 0x80 >> (at % 8)
	}
	o.Board.Areas = append(o.Board.Areas, &pb.Area{Kind: kind, Squares: bits})
}

var chessMoves = map[string]string{"king": "K", "queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "pawn": "fmWfcF"}

func altered(kind *fairy.Kind) bool {
	xbetza, named := chessMoves[strings.ToLower(kind.Name)]
	if !named {
		return false
	}
	usual, err := fairy.ParseMovement(xbetza)
	return err == nil && !maps.Equal(lastingMoves(usual), lastingMoves(kind.Movement))
}

// lastingMoves returns a diagram's marks by their offsets from the piece, less those of its first move.
func lastingMoves(movement *fairy.Movement) map[[2]int]rune {
	rows, marks := movement.Diagram(), map[[2]int]rune{}
	for y, row := range rows {
		for x, mark := range row {
			if mark != '.' && mark != 'i' {
				marks[[2]int{x - len(rows)/2, y - len(rows)/2}] = mark
			}
		}
	}
	return marks
}
