package fairy

// maxMoves ends any game, whatever its rules.
const maxMoves = 5000

// history is what the moves so far add to a position, besides the positions that could come again.
type history struct {
	quiet  int // moves since the last progress
	played int // both sides' moves, as the FEN counts them
	// checked is for how many of its turns running the mover has been in check, and then the other side.
	checked [2]int
}

// startingAt returns the history of a game that begins in a position.
func (h history) startingAt(p *Position) history {
	if _, check := p.Check(); check {
		h.checked[0] = 1
	}
	return h
}

// after adds the move that leads from one position to the next.
func (h history) after(before *Position, m Move, next *Position) history {
	run := 0
	if _, check := next.Check(); check {
		run = h.checked[1] + 1
	}
	h.quiet, h.played, h.checked = h.quiet+1, h.played+1, [2]int{run, h.checked[0]}
	if before.progresses(m) {
		h.quiet = 0
	}
	return h
}

// repetition judges the last of keys. The last trial of them are only being tried, and a
// position that comes twice there counts as repeated, since it can be made to come again.
func (h history) repetition(p *Position, keys []uint64, trial int) verdict {
	results := &p.variant.Rules.Results
	now, times := len(keys)-1, 1
	for back := 2; back <= now && results.Repetitions > 0; back += 2 {
		if keys[now-back] != keys[now] {
			continue
		}
		if times++; times < results.Repetitions && back >= trial {
			continue
		}
		switch suffered, gave := h.checked[0] > back/2, h.checked[1] >= back/2; {
		case !results.PerpetualCheckLoses || !suffered && !gave:
			return verdict{Repetition, p.withOdds(results.Repetition)}
		case suffered && gave:
			return verdict{Repetition, p.withOdds(Drawn)}
		case suffered:
			return verdict{PerpetualCheck, Won}
		default:
			return verdict{PerpetualCheck, Lost}
		}
	}
	return verdict{}
}

// exhausted reports whether the game ends by NoProgress, unless the mover has no move.
func (h history) exhausted(p *Position) bool {
	limit := p.variant.Rules.Results.QuietMoves
	return limit > 0 && h.quiet >= limit || h.played >= maxMoves ||
		p.variant.needsMaterial && p.board.white.count()+p.board.black.count() == 2
}

// progresses reports whether a move takes anything, promotes, or is one that its piece counts.
func (p *Position) progresses(m Move) bool {
	if m.victims != "" || p.board.landsOnVictim(m) || m.promotion != 0 {
		return true
	}
	kind := p.kindOn(m.from)
	if counts := kind.progress.Of(p.black); counts != oneWayMoves {
		return counts == allMoves
	}
	back := vector{m.from.File() - m.to.File(), m.from.Rank() - m.to.Rank()}.times(p.board.cells[m.from].forwards())
	return *kind.Movement.chart.at(back)&(moves|needsOthers) == 0
}

// counted says which of a piece's moves are progress.
type counted uint8

const (
	noMoves counted = iota
	allMoves
	oneWayMoves // those that it could not take back
)
