package fairy

import "cmp"

// walker follows one piece's legs over a board. The piece's own square counts
// as empty, and its victims stay until the move ends.
type walker struct {
	*Movement
	board *Board
	from  Square
	piece Piece

	moves      []Move
	first      int       // where this piece's moves begin
	reached    squareSet // their destinations
	takingOnly bool      // only moves that take an enemy are wanted
	// With a target, no moves are kept: hit says whether any would take it.
	target Square
	hit    bool
	tracer *tracer // nil but for [Movement.Path]
}

// progress is what the legs so far add to a move.
type progress struct {
	victims, trail squares
	unloadOn       Square
	initial        bool
	enPassant      bool
	crossed        bool // it has gone over the edge
	bent           bool // this and traced are for a tracer
	traced         uint16
	slid           int // the steps of the last sliding leg
	across         int // the files gained, as if the board had no edges
}

func (m *Movement) appendMoves(moves []Move, b *Board, from Square) []Move {
	w := walker{Movement: m, board: b, from: from, piece: b.cells[from], moves: moves, first: len(moves), target: noSquare}
	w.walk(m.legs)
	for _, c := range m.castlings {
		if move, ok := c.move(b, from); ok {
			w.keep(move)
		}
	}
	return w.moves
}

// appendTaking appends the moves that take an enemy.
func (m *Movement) appendTaking(moves []Move, b *Board, from Square) []Move {
	if b.trail == "" && !m.aimsAtFoe(b, from) {
		return moves
	}
	w := walker{Movement: m, board: b, from: from, piece: b.cells[from], moves: moves, first: len(moves), target: noSquare, takingOnly: true}
	w.walk(m.legs)
	return w.moves
}

// takes reports whether the piece on from has a move that removes the enemy on target.
func (m *Movement) takes(b *Board, from, target Square) bool {
	legs := m.aimsAt(b.cells[from], from, target)
	if b.trail != "" && b.lastMover == target {
		legs = m.legs
	}
	if len(legs) == 0 {
		return false
	}
	w := walker{Movement: m, board: b, from: from, piece: b.cells[from], target: target, takingOnly: true}
	w.walk(legs)
	return w.hit
}

func (w *walker) walk(legs []*leg) {
	for _, l := range legs {
		switch {
		case !w.mayStart(l) || w.takingOnly && !l.hunts:
		case l.ray && (l.lands&onTrail == 0 || w.board.trail == ""):
			w.ride(l)
		default:
			w.follow(l, w.from, progress{unloadOn: noSquare, slid: 1, initial: l.initial})
		}
	}
}

// mayStart reports whether the piece has a first leg now. A zone takes the place of being unmoved.
func (w *walker) mayStart(l *leg) bool {
	if l.zone != nil {
		return l.zone[sideOf(w.piece.Black())].set.has(w.from)
	}
	return !l.initial || w.piece.unmoved()
}

// shift is [Board.shift], round the edge for a leg that wraps.
func (w *walker) shift(l *leg, s Square, by vector) (Square, bool) {
	if files := w.board.files; l.wraps {
		by.x = ((s.File()+by.x)%files+files)%files - s.File()
	}
	return w.board.shift(s, by)
}

func (w *walker) at(s Square) Piece {
	if s == w.from {
		return 0
	}
	return w.board.cells[s]
}

func (w *walker) follow(l *leg, start Square, so progress) {
	reach := l.reach
	if l.sameLength {
		reach = so.slid
	}
	if l.unloads {
		so.unloadOn = start
	}
	for at, steps := start, 1; steps <= reach; steps++ {
		step := l.stepAt(steps).times(w.piece.forwards())
		next, onBoard := w.shift(l, at, step)
		so.across += step.x
		if !onBoard || l.wraps && w.circles(start, next, &so) || l.toHalf && steps > 1 && w.board.depth(next, w.piece) >= w.board.ranks/2 {
			return
		}
		if (l.lame || l.jumps && l.reach == 1) && !w.leaps(l, at, step, &so) {
			return
		}
		if w.tracer != nil {
			w.trace(l, steps, at, step, &so)
		}
		if at = next; l.jumps && l.reach > 1 && steps == 1 {
			continue
		}
		if l.reach > 1 {
			so.slid = steps
		}
		if !l.sameLength || steps == reach {
			w.land(l, at, so)
		}
		if w.at(at) != 0 {
			return
		}
		if l.trails && steps < reach {
			so.trail = so.trail.with(at)
		}
	}
}

// circles reports whether a wrapping leg has come round the board to its own start, or to the
// piece's. Coming back to that the way that it went is allowed, as it is without wrapping.
func (w *walker) circles(start, at Square, so *progress) bool {
	so.crossed = so.crossed || so.across != at.File()-w.from.File()
	return at == start || at == w.from && so.across != 0
}

// leaps reports whether the squares under a leap are as the leg needs them.
func (w *walker) leaps(l *leg, from Square, step vector, so *progress) bool {
	for i := 1; i < step.length(); i++ {
		under, _ := w.shift(l, from, step.under(i))
		if w.at(under) != 0 {
			return l.jumps
		}
		if l.trails {
			so.trail = so.trail.with(under)
		}
	}
	return l.lame
}

// land ends a leg on a square in every way that its modes allow.
func (w *walker) land(l *leg, at Square, so progress) {
	found := w.at(at)
	if found == 0 && l.lands&onEmpty != 0 || found != 0 && l.lands&onScreen != 0 {
		passed := so
		if found == 0 && w.jointEP && !l.final() {
			passed.trail = so.trail.with(at)
		}
		w.goOn(l, at, passed)
	}
	switch victim := w.board.lastMover; {
	case l.tame && cmp.Or(found, w.at(victim)).royal():
	case found != 0 && l.lands&w.landingOn(found) != 0:
		so.victims = so.victims.without(at).with(at)
		w.goOn(l, at, so)
	case found == 0 && l.lands&onTrail != 0 && w.board.trail.has(at) && w.at(victim) != 0 && w.at(victim).Black() != w.piece.Black():
		so.victims, so.enPassant = so.victims.without(victim).with(victim), true
		w.goOn(l, at, so)
	}
}

func (w *walker) landingOn(found Piece) landing {
	switch {
	case found.Black() == w.piece.Black():
		return onFriend
	case found.royal():
		return onFoe | onRoyalFoe
	default:
		return onFoe
	}
}

func (w *walker) goOn(l *leg, at Square, so progress) {
	if l.final() {
		w.finish(l, at, so)
	}
	for _, next := range l.next {
		w.follow(next, at, so)
	}
}

func (w *walker) finish(l *leg, to Square, so progress) {
	if w.region != nil && !w.region[sideOf(w.piece.Black())].set.has(to) {
		return
	}
	unloads := so.unloadOn != noSquare && w.at(to) != 0
	if unloads && (so.unloadOn == to || w.at(so.unloadOn) != 0 && !so.victims.has(so.unloadOn)) {
		return
	}
	if w.target != noSquare {
		w.hit = w.hit || so.victims.has(w.target) && (!unloads || to != w.target)
		return
	}
	m := Move{initial: so.initial, effect: effect{
		from: w.from, to: to, carryFrom: noSquare, carryTo: noSquare,
		victims: so.victims.without(to), trail: so.trail, enPassant: so.enPassant,
	}}
	if unloads {
		m.carryFrom, m.carryTo = to, so.unloadOn
	}
	m.shot = l.shoots && m.chosenVictims() != ""
	if w.tracer != nil {
		w.tracer.arrive(m, so)
	} else if !w.takingOnly || w.board.takesFoe(m) {
		w.keep(m)
	}
}

// keep adds a move unless another path has already led to it.
func (w *walker) keep(m Move) {
	for i := w.first; w.reached.has(m.to) && i < len(w.moves); i++ {
		if twin := &w.moves[i]; twin.to == m.to && twin.effect == m.effect {
			twin.initial = twin.initial && m.initial
			return
		}
	}
	w.reached.add(m.to)
	w.moves = append(w.moves, m)
}
