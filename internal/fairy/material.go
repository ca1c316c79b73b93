package fairy

import "slices"

var (
	straightSteps = []vector{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	diagonalSteps = []vector{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	kingSteps     = slices.Concat(straightSteps, diagonalSteps)
	knightSteps   = []vector{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// MayWin reports whether a side has the material to win, with all the help that
// the other can give. It is false only where that is certain, and so never in a
// game that anything but mate can win, or that confines a piece. Pieces are judged
// by their moves, not their names.
func (p *Position) MayWin(black bool) bool {
	if !p.variant.needsMaterial {
		return true
	}
	royal := p.kindOn(*p.royal(black)).Movement
	if !royal.attacksAreMutual() {
		return true
	}
	own, others := p.army(black), p.army(!black)
	switch {
	case len(own) == 0: // to give check, its royal piece would have to stand in check
		return false
	case royal.stepsOnly(kingSteps) && (p.confinedToAColour(own, others) || p.knightAgainstQueens(own, others)):
		return false
	case len(own) == 1 && len(others) == 0:
		return p.mayMateAlone(p.board.cells[own[0]])
	default:
		return true
	}
}

// army returns the squares of a side's pieces, without the royal one.
func (p *Position) army(black bool) (army []Square) {
	for s, piece := range p.board.Pieces() {
		if piece.Black() == black && !piece.royal() {
			army = append(army, s)
		}
	}
	return army
}

func (p *Position) kindOn(s Square) *Kind { return p.variant.Kind(p.board.cells[s]) }

// confinedToAColour is the rule of same-coloured bishops. A king in check on
// their colour has two neighbours on the other, and the enemy king guards only
// one. So a piece of its own must fill the second, and one that can step
// straight from there parries a diagonal check.
func (p *Position) confinedToAColour(own, others []Square) bool {
	confined := func(s Square) bool { return colour(s) == colour(own[0]) && p.staysOnItsColour(s) }
	diagonal := every(own, func(s Square) bool { return p.kindOn(s).Movement.goesOnly(diagonalSteps) })
	return every(own, confined) && every(others, func(s Square) bool {
		return confined(s) || diagonal && p.alwaysReaches(s, straightSteps, 1)
	})
}

// knightAgainstQueens holds because a knight mates only a king that its own
// pieces hem in, and a queen in their place would take the knight.
func (p *Position) knightAgainstQueens(own, others []Square) bool {
	return len(own) == 1 && !p.kindOn(own[0]).Promotes() && p.kindOn(own[0]).Movement.stepsOnly(knightSteps) &&
		every(others, func(s Square) bool { return p.alwaysReaches(s, kingSteps, 2) })
}

func colour(s Square) int { return (s.File() + s.Rank()) % 2 }

func (p *Position) staysOnItsColour(s Square) bool {
	piece, kind := p.board.cells[s], p.kindOn(s)
	mayCastle := piece.unmoved() && p.board.cells[*p.royal(piece.Black())].unmoved() &&
		(s.File() == 0 || s.File() == p.board.files-1 || p.variant.Rules.Castlings.Of(piece.Black()) != nil)
	return !mayCastle && !kind.Promotes() && len(kind.Movement.castlings) == 0 &&
		everyLeg(kind.Movement.legs, func(l *leg) bool { return !l.unloads && !l.wraps && !l.curved && (l.step.x+l.step.y)%2 == 0 })
}

// alwaysReaches reports whether a piece moves and takes that far along each of
// the steps for as long as it lives, and puts no other piece elsewhere.
func (p *Position) alwaysReaches(s Square, steps []vector, reach int) bool {
	kind := p.kindOn(s)
	return !kind.Promotes() && kind.Movement.reaches(steps, reach) && everyLeg(kind.Movement.legs, func(l *leg) bool { return !l.unloads })
}

// mayMateAlone reports whether a piece, or what it can become, can mate a bare royal piece.
func (p *Position) mayMateAlone(piece Piece) bool {
	kind := p.variant.Kind(piece)
	if piece.unmoved() && kind.Movement.hasFirstMove {
		return true
	}
	return slices.ContainsFunc(kind.promotions.Of(piece.Black()), func(becomes Piece) bool {
		return p.variant.Kind(becomes).Promotes() || p.hasMateOfThree(becomes|piece&blackBit)
	}) || p.hasMateOfThree(piece.moved())
}

// hasMateOfThree tries the piece and the two royal ones on all squares.
func (p *Position) hasMateOfThree(piece Piece) bool {
	black, movement := piece.Black(), p.variant.Kind(piece).Movement
	king, victim := p.board.cells[*p.royal(black)].moved(), p.board.cells[*p.royal(!black)].moved()
	var all []Square
	for i := range p.board.files * p.board.ranks {
		all = append(all, squareAt(i%p.board.files, i/p.board.files))
	}
	trial := Position{board: Board{files: p.board.files, ranks: p.board.ranks}, variant: p.variant, black: !black}
	empty := trial.board
	var next Position
	escapes := func(m Move) bool { return trial.try(m, &next) }
	var flights []Move
	for _, target := range all {
		for _, from := range all {
			offset := vector{target.File() - from.File(), target.Rank() - from.Rank()}.times(piece.forwards())
			if from == target || *movement.chart.at(offset)&mayTake == 0 && !movement.wraps {
				continue
			}
			for _, guard := range all {
				if guard == from || guard == target {
					continue
				}
				trial.board = empty
				trial.board.set(target, victim)
				trial.board.set(from, piece)
				trial.board.set(guard, king)
				*trial.royal(!black), *trial.royal(black) = target, guard
				flights = p.variant.Kind(victim).Movement.appendMoves(flights[:0], &trial.board, target)
				if !slices.ContainsFunc(flights, escapes) && trial.attacked(target) && !trial.attacked(guard) {
					return true
				}
			}
		}
	}
	return false
}

// plain reports whether a leg is a whole move that asks only for a clear way.
func (l *leg) plain() bool {
	return l.final() && l.lands&^(onEmpty|onFoe) == 0 && !l.initial && !l.jumps && !l.toHalf && !l.unloads &&
		!l.tame && !l.curved && !l.wraps && l.zone == nil && (!l.lame || l.step.straight())
}

// attacksAreMutual reports whether such a piece attacks its enemy twin only when that attacks it.
func (m *Movement) attacksAreMutual() bool {
	return every(m.legs, func(l *leg) bool { return l.plain() || l.final() && l.lands == onEmpty })
}

// goesOnly reports whether every move is along one of the steps.
func (m *Movement) goesOnly(steps []vector) bool {
	return every(m.legs, func(l *leg) bool { return l.plain() && slices.Contains(steps, l.step) })
}

// reaches reports whether the piece both moves and takes that far along each of the steps.
func (m *Movement) reaches(steps []vector, reach int) bool {
	return every(steps, func(step vector) bool {
		return slices.ContainsFunc(m.legs, func(l *leg) bool {
			return l.plain() && l.step == step && l.reach >= reach && l.lands == onEmpty|onFoe
		})
	})
}

// stepsOnly reports whether the piece has exactly those single steps, castling aside.
func (m *Movement) stepsOnly(steps []vector) bool {
	return m.goesOnly(steps) && m.reaches(steps, 1) && every(m.legs, func(l *leg) bool { return l.reach == 1 })
}

func everyLeg(legs []*leg, holds func(*leg) bool) bool {
	return every(legs, func(l *leg) bool { return holds(l) && everyLeg(l.next, holds) })
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
