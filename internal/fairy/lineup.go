package fairy

import (
	"cmp"
	"strings"
)

// LineUp ends the game when the side that has just moved has Count pieces on one line.
type LineUp struct {
	Count                   int     // 0 if the variant has no such rule
	Kinds                   string  // upper-case letters, or "" for any piece
	Files, Ranks, Diagonals bool    // the lines that count
	Gaps                    bool    // the pieces need not touch
	Result                  Outcome // for that side
}

func (v *Variant) readLineUp(head section) (err error) {
	rule := &v.Rules.LineUp
	if !head.has("line") {
		return nil
	}
	if kinds := head.get("line_pieces", "any"); !strings.EqualFold(kinds.value, "any") {
		if rule.Kinds, err = v.someLetters(kinds.value); err != nil {
			return kinds.errorf("line_pieces: %w", err)
		}
	}
	along := head.get("line_along", "files ranks diagonals")
	for _, word := range words(along.value) {
		way, err := chosen(word, map[string]*bool{"files": &rule.Files, "ranks": &rule.Ranks, "diagonals": &rule.Diagonals})
		if err != nil {
			return along.errorf("each word of line_along is %w", err)
		}
		*way = true
	}
	if !rule.Files && !rule.Ranks && !rule.Diagonals {
		return along.errorf("line_along needs files, ranks or diagonals")
	}
	return cmp.Or(
		number(&rule.Count, head.get("line", ""), 2, maxSide),
		either(&rule.Gaps, head.get("line_gaps", "no"), "yes", "no"),
		outcome(&rule.Result, head.get("line_result", "win")),
	)
}

func (p *Position) linedUp(black bool) bool {
	rule := &p.variant.Rules.LineUp
	var own squareSet
	for s := range p.board.side(black).each {
		if rule.Kinds == "" || strings.IndexByte(rule.Kinds, p.kindOn(s).Letter) >= 0 {
			own.add(s)
		}
	}
	for way, counts := range [...]bool{rule.Files, rule.Diagonals, rule.Ranks, rule.Diagonals} {
		for first := range own.each {
			if counts && p.board.run(&own, first, compass[way], rule.Gaps) >= rule.Count {
				return true
			}
		}
	}
	return false
}

// run counts the squares of a set from one of them onwards, up to the edge or, without gaps, the first that it lacks.
func (b *Board) run(set *squareSet, from Square, step vector, gaps bool) (count int) {
	for at, onBoard := from, true; onBoard && (gaps || set.has(at)); at, onBoard = b.shift(at, step) {
		if set.has(at) {
			count++
		}
	}
	return count
}
