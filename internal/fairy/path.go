package fairy

import "slices"

// Path returns the squares on which one of the piece's moves steps, its destination last, if it
// curves, bends as a lame oblique leap does, or crosses the edge. For any other move it returns nil.
func (m *Movement) Path(b *Board, move Move) (shortest []Square) {
	for _, l := range m.legs {
		w := walker{Movement: m, board: b, from: move.from, piece: b.cells[move.from], target: noSquare}
		w.walk([]*leg{l})
		if !slices.ContainsFunc(w.moves, func(made Move) bool { return made.to == move.to && made.victims == move.victims }) {
			continue
		}
		path := w.path(l, move.to)
		if path == nil {
			return nil
		} else if shortest == nil || len(path) < len(shortest) {
			shortest = path
		}
	}
	return shortest
}

// path takes a first leg that is known to lead to a square.
func (w *walker) path(l *leg, to Square) (path []Square) {
	bends := l.lame && !l.step.straight() && l.final()
	if !bends && !l.curved && !l.wraps {
		return nil
	}
	straight := !bends && !l.curved
	for at, n := w.from, 1; at != to; n++ {
		step := l.stepAt(n).times(w.piece.forwards())
		for i := 1; bends && i < step.length(); i++ {
			under, _ := w.shift(l, at, step.under(i))
			path = append(path, under)
		}
		_, inside := w.board.shift(at, step)
		at, _ = w.shift(l, at, step)
		path, straight = append(path, at), straight && inside
	}
	if straight || len(path) == 1 && !l.wraps {
		return nil
	}
	return path
}
