package fairybot

import (
	"fmt"
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
)

const (
	// nearEnd is the worth of being one step from a goal: a move, a check or a piece. Two steps are worth half.
	nearEnd = 600
	// stride is what a move towards the goal is worth where nothing else is at stake.
	stride = 80
	// far is the distance of a square from which a piece cannot reach its goal.
	far = 16
	// burden is what each piece costs a side that wins by losing them all.
	burden = 100
)

// goals scores progress towards the wins other than mate.
type goals struct {
	rules *fairy.Rules
	// distances says how many moves a piece, by its letter, needs to reach its goal on an empty board.
	distances ['z' - 'A' + 1]*[256]int8
}

func newGoals(variant *fairy.Variant) *goals {
	g := &goals{rules: &variant.Rules}
	for side, squares := range g.rules.Goal.Squares {
		for _, kind := range variant.Kinds {
			if runner := g.rules.Goal.Piece[side]; squares != (fairy.Region{}) && (runner == 0 || runner == kind.Letter) {
				letter := kind.Letter + byte(side)*('a'-'A')
				g.distances[letter-'A'] = distancesTo(squares, variant, kind, letter)
			}
		}
	}
	return g
}

func distancesTo(goal fairy.Region, variant *fairy.Variant, kind *fairy.Kind, letter byte) *[256]int8 {
	files, ranks := variant.Start().Position().Board().Size()
	empty, _ := fairy.NewBoard(files, ranks) // the size and the letter are a variant's, so nothing fails
	var distances [256]int8
	var origins [256][]fairy.Square
	var queue []fairy.Square
	for i := range files * ranks {
		board := *empty
		from, _ := board.Square(fmt.Sprintf("%c%d", 'a'+i%files, 1+i/files))
		_ = board.Put(from, letter, false)
		for _, move := range kind.Movement.Moves(&board, from) {
			origins[move.To()] = append(origins[move.To()], from)
		}
		if distances[from] = far; goal.Has(from) {
			distances[from], queue = 0, append(queue, from)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, from := range origins[queue[0]] {
			if distances[from] > distances[queue[0]]+1 {
				distances[from], queue = distances[queue[0]]+1, append(queue, from)
			}
		}
	}
	return &distances
}

// givesAway reports whether a side wins by losing its pieces.
func givesAway(rules *fairy.Rules) bool {
	return rules.Extinction.All && rules.Extinction.Result == fairy.Won
}

// aboutMate reports whether a game is still much like chess, so that what a bot knows of kings and quiet moves holds.
func aboutMate(rules *fairy.Rules) bool {
	return rules.Royal != fairy.Sides[byte]{} && !rules.NoChecks && !givesAway(rules)
}

// any reports whether there is such a win.
func (g *goals) any() bool {
	return g.rules.Goal.Count > 0 || g.rules.Extinction.Result != fairy.Undecided || g.rules.Checks != fairy.Sides[int]{} || g.rules.LineUp.Count > 0
}

// lead returns White's.
func (g *goals) lead(p *fairy.Position) int { return g.score(p, false) - g.score(p, true) }

func (g *goals) score(p *fairy.Position, black bool) (score int) {
	var counts ['Z' - 'A' + 1]int
	pieces, nearest, total := 0, far, 0
	for square, piece := range p.Board().Pieces() {
		if piece.Black() != black {
			continue
		}
		pieces++
		counts[p.Variant().Kind(piece).Letter-'A']++
		if distances := g.distances[piece.Letter()-'A']; distances != nil {
			nearest, total = min(nearest, int(distances[square])), total+far-int(distances[square])
		}
	}
	if left := p.ChecksLeft(black); left > 0 {
		score += nearEnd / left
	}
	return score + g.race(nearest, total) + g.survival(&counts, pieces)
}

// race takes the distance of a side's nearest runner, and how far all of them have come.
func (g *goals) race(nearest, total int) int {
	switch {
	case g.rules.Goal.Count > 1:
		return total * stride / 2
	case aboutMate(g.rules): // a king that ran early would be mated
		return nearEnd / 2 / max(nearest, 1)
	default:
		return nearEnd/max(nearest, 1) - nearest*stride
	}
}

func (g *goals) survival(counts *['Z' - 'A' + 1]int, pieces int) (score int) {
	rule := &g.rules.Extinction
	if givesAway(g.rules) {
		return -burden * pieces
	} else if rule.All {
		score = -nearEnd / max(pieces-rule.Count, 1)
	}
	for _, letter := range []byte(rule.Kinds) {
		score -= nearEnd / max(counts[letter-'A']-rule.Count, 1)
	}
	return score * [...]int{fairy.Lost: 1, fairy.Won: -1}[rule.Result]
}

// unwanted reports whether a side wins by losing the pieces of a kind.
func unwanted(rules *fairy.Rules, kind *fairy.Kind) bool {
	return rules.Extinction.Result == fairy.Won && strings.IndexByte(rules.Extinction.Kinds, kind.Letter) >= 0
}
