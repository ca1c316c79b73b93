package fairy

import "slices"

// The shortcuts change no result: a test holds them to walker.follow alone.

// isRay reports whether a first leg is a whole leap or slide with no mode but m, c and e.
// It compares the whole style, so a new modifier takes the general walk by itself.
func (l *leg) isRay() bool {
	return l.final() && l.style == style{lands: l.lands & (onEmpty | onFoe | onTrail)}
}

func (l *leg) mayTakeFoe() bool {
	return l.lands&(onFoe|onRoyalFoe|onTrail) != 0 || slices.ContainsFunc(l.next, (*leg).mayTakeFoe)
}

// ride is follow for a ray that can take nothing en passant.
func (w *walker) ride(l *leg) {
	step, at, onBoard := l.step.times(w.piece.forwards()), w.from, false
	for range l.reach {
		if at, onBoard = w.board.shift(at, step); !onBoard {
			return
		}
		found := w.board.cells[at]
		switch {
		case found == 0 && (w.takingOnly || l.lands&onEmpty == 0):
		case found != 0 && (found.Black() == w.piece.Black() || l.lands&onFoe == 0):
		case w.target != noSquare:
			w.hit = w.hit || at == w.target
		default:
			w.keep(Move{effect: effect{from: w.from, to: at, carryFrom: noSquare, carryTo: noSquare}})
		}
		if found != 0 {
			return
		}
	}
}

// Mobility counts where the piece on a square can go by a plain leap or slide. It is
// a quick measure for a bot: it leaves out hops, lame leaps and moves of several legs.
func (m *Movement) Mobility(b *Board, from Square) (count int) {
	piece := b.cells[from]
	for _, l := range m.legs {
		if !l.ray {
			continue
		}
		step, at, onBoard := l.step.times(piece.forwards()), from, false
		for range l.reach {
			if at, onBoard = b.shift(at, step); !onBoard {
				break
			}
			if found := b.cells[at]; found != 0 {
				if found.Black() != piece.Black() && l.lands&onFoe != 0 {
					count++
				}
				break
			}
			if l.lands&onEmpty != 0 {
				count++
			}
		}
	}
	return count
}

// aims holds, for each offset from a piece, the first legs of the paths that could take an enemy there.
type aims [2*unlimited + 1][2*unlimited + 1][]*leg

// add needs all of one first leg's offsets before the next's.
func (a *aims) add(offset vector, first *leg) {
	if legs := &a[offset.y+unlimited][offset.x+unlimited]; len(*legs) == 0 || (*legs)[len(*legs)-1] != first {
		*legs = append(*legs, first)
	}
}

// aimsAt returns the first legs by which a piece could take on a square.
func (m *Movement) aimsAt(piece Piece, from, target Square) []*leg {
	if m.wraps {
		return m.legs
	}
	if piece.Black() {
		from, target = target, from
	}
	return m.aims[target.Rank()-from.Rank()+unlimited][target.File()-from.File()+unlimited]
}

// aimsAtFoe is false only if the piece can take nothing, en passant aside.
func (m *Movement) aimsAtFoe(b *Board, from Square) bool {
	piece := b.cells[from]
	for target := range b.side(!piece.Black()).each {
		if len(m.aimsAt(piece, from, target)) > 0 {
			return true
		}
	}
	return false
}
