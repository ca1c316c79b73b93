package fairy

import "slices"

// Outcome is how a game stands for the side to move.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Lost
	Drawn
	Won
)

// reversed returns the outcome for the other side.
func (o Outcome) reversed() Outcome { return [...]Outcome{Lost: Won, Drawn: Drawn, Won: Lost}[o] }

// royalGain is more than any army is worth.
const royalGain = 1 << 21

// Line is a game with moves tried on top of it. It is all that a search needs
// of the rules, and is not safe for concurrent use.
type Line struct {
	steps []lineStep // the first is the game's position
	keys  []uint64   // of the game's positions that can come again, then of the later steps
}

type lineStep struct {
	position Position
	history
	repeatable  int // how many of the positions before it could be the same
	mustCapture bool
}

// Line returns a line with no move tried yet.
func (g *Game) Line() *Line {
	first := lineStep{position: g.position, history: g.history, repeatable: len(g.seen) - 1, mustCapture: g.position.mustCapture()}
	return &Line{steps: []lineStep{first}, keys: slices.Clone(g.seen)}
}

func (l *Line) last() *lineStep { return &l.steps[len(l.steps)-1] }

// Position returns the position, for reading until the move that led to it is undone.
func (l *Line) Position() *Position { return &l.last().position }

// Key returns a hash that is the same for positions that count as repetitions.
func (l *Line) Key() uint64 { return l.keys[len(l.keys)-1] }

// Forced reports whether the mover must answer something at once, as a check or a capture that
// it must make. The position is then not to be judged as it stands.
func (l *Line) Forced() bool { return l.last().checked[0] > 0 || l.last().mustCapture }

// AppendCandidates appends every legal move, and some that [Line.Try] will refuse, always
// in the same order. The sharp ones are those that take an enemy or promote.
func (l *Line) AppendCandidates(moves []Move, sharpOnly bool) []Move {
	return l.Position().appendCandidates(moves, sharpOnly, l.last().mustCapture)
}

// Try plays a candidate if it is legal, and reports whether it was.
func (l *Line) Try(m Move) bool {
	l.steps = slices.Grow(l.steps, 1)[:len(l.steps)+1]
	before, next := &l.steps[len(l.steps)-2], l.last()
	if !before.position.try(m, &next.position) {
		l.steps = l.steps[:len(l.steps)-1]
		return false
	}
	next.history, next.mustCapture = before.after(&before.position, m, &next.position), next.position.mustCapture()
	next.repeatable = min(before.repeatable+1, next.quiet)
	l.keys = append(l.keys, next.position.key())
	return true
}

// Pass hands the turn over with no move, which shows what the other side threatens.
// The line must not be forced.
func (l *Line) Pass() {
	l.steps = append(l.steps, *l.last())
	next := l.last()
	next.position.black, next.position.board.trail, next.repeatable = !next.position.black, "", 0
	next.checked, next.mustCapture = [2]int{}, next.position.mustCapture()
	l.keys = append(l.keys, next.position.key())
}

// Undo takes back the last move or pass.
func (l *Line) Undo() { l.steps, l.keys = l.steps[:len(l.steps)-1], l.keys[:len(l.keys)-1] }

// Outcome tells of every ending but having no legal move, for which there is [Line.Stuck].
// A position that has come twice within the line counts as repeated, since it can be made to come again.
func (l *Line) Outcome() Outcome {
	step := l.last()
	p := &step.position
	if end := p.decided(); end.ending != Ongoing {
		return end.outcome
	}
	switch end := step.repetition(p, l.keys[len(l.keys)-1-step.repeatable:], len(l.steps)); {
	case end.ending != Ongoing:
		return end.outcome
	case !step.exhausted(p):
		return Undecided
	case len(p.legal()) == 0:
		return l.Stuck()
	default:
		return p.withOdds(Drawn)
	}
}

// Stuck returns the outcome for a mover who has no legal move.
func (l *Line) Stuck() Outcome {
	if l.Position().lostRoyal(l.Position().black) {
		return Lost
	}
	return l.Position().stuck().outcome
}

// Attacked reports whether the other side has a way to take the piece on a square, legal or not.
func (l *Line) Attacked(s Square) bool { return l.Position().attacked(s) }

// Gain returns the material that a candidate wins at once, by [Kind.Value]. A royal piece outweighs all others.
func (l *Line) Gain(m Move) (gain int) {
	p := l.Position()
	for i := range len(m.victims) {
		gain += p.gainOn(Square(m.victims[i]))
	}
	if p.board.landsOnVictim(m) {
		gain += p.gainOn(m.to)
	}
	if m.promotion != 0 {
		gain += p.variant.Kind(m.promotion).Value - p.kindOn(m.from).Value
	}
	return gain
}

func (p *Position) gainOn(s Square) int {
	gain := p.kindOn(s).Value
	if p.board.cells[s].royal() {
		gain = royalGain
	}
	if p.board.cells[s].Black() == p.black {
		return -gain
	}
	return gain
}
