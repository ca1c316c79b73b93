package fairy

import "slices"

// maxPath keeps a frame small. No move of one leg has more steps.
const maxPath = 2 * unlimited

// Path returns the squares on which one of the piece's moves steps, its destination last, if it
// curves, bends as a lame oblique leap does, or crosses the edge. For any other move it returns nil.
func (m *Movement) Path(b *Board, move Move) []Square {
	t := &tracer{move: move}
	w := walker{Movement: m, board: b, from: move.from, piece: b.cells[move.from], target: noSquare, tracer: t}
	for _, l := range m.legs {
		if w.mayStart(l) {
			w.follow(l, w.from, progress{unloadOn: noSquare, slid: 1})
		}
	}
	if move.castling || t.plain || len(t.shortest) > maxPath {
		return nil
	}
	return t.shortest
}

// tracer notes how a walker comes to one move.
type tracer struct {
	move     Move
	steps    []Square // of the path being followed
	shortest []Square
	plain    bool // some path to the move needs no showing
}

// trace notes a leg's nth step.
func (w *walker) trace(l *leg, n int, from Square, step vector, so *progress) {
	t := w.tracer
	t.steps = t.steps[:so.traced]
	bends := l.lame && !step.straight()
	for i := 1; bends && i < step.length(); i++ {
		under, _ := w.shift(l, from, step.under(i))
		t.steps = append(t.steps, under)
	}
	to, _ := w.shift(l, from, step)
	t.steps = append(t.steps, to)
	so.traced, so.bent = uint16(len(t.steps)), so.bent || bends || l.curved && n > 1
}

func (t *tracer) arrive(m Move, so progress) {
	switch path := t.steps[:so.traced]; {
	case m.to != t.move.to || m.victims != t.move.victims:
	case !so.bent && !so.crossed:
		t.plain = true
	case t.shortest == nil || len(path) < len(t.shortest):
		t.shortest = slices.Clone(path)
	}
}
