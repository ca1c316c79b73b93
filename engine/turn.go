package engine

// A turn is legal if it ends by capturing the king, or spends as many dice as
// any sequence of actions could. That amount is found once, at the roll, and
// kept as spare: how many dice a full turn leaves over. The searches below stop
// as soon as their answer is certain, so none of them builds the tree of turns.
// They take the position by value: through a pointer, recursion would move each
// copy to the heap.

// usable drops the dice whose kind the mover neither has nor could promote to.
// Without them a search knows sooner that it cannot do better.
func (p *position) usable(dice pool) pool {
	canPromote := dice.has(Pawn) && p.pieces(p.mover, Pawn) != 0
	for kind := Pawn; kind <= King; kind++ {
		if !canPromote && p.pieces(p.mover, kind) == 0 {
			dice &^= dice.showing(kind)
		}
	}
	return dice
}

// fewestLeft returns the fewest dice that any sequence of actions leaves unspent.
func (p position) fewestLeft(dice pool) int {
	fewest := dice.count()
	var buffer actionBuffer
	for _, a := range p.actions(buffer[:0], dice) {
		next := p
		left := next.play(a, dice)
		if left == 0 {
			return 0
		}
		if p.capturesKing(a) {
			fewest = min(fewest, left.count())
		} else if fewest = min(fewest, next.fewestLeft(left)); fewest == 0 {
			return 0
		}
	}
	return fewest
}

// allows reports whether a, one of p.actions(dice), belongs to a legal turn.
func (p position) allows(a Action, dice pool, spare int) bool {
	if p.capturesKing(a) {
		return true
	}
	next := p
	left := next.play(a, dice)
	switch left.count() - spare {
	case 0:
		return true
	case 1:
		return next.canAct(left)
	}
	var buffer actionBuffer
	for _, following := range next.actions(buffer[:0], left) {
		if next.allows(following, left, spare) {
			return true
		}
	}
	return false
}

// playable returns the dice that some legal way to finish the turn spends.
func (p position) playable(dice pool, spare int) (spent pool) {
	var buffer actionBuffer
	for _, a := range p.actions(buffer[:0], dice) {
		next := p
		left := next.play(a, dice)
		if p.capturesKing(a) || left.count() == spare {
			spent |= dice &^ left
		} else if later := next.playable(left, spare); later != 0 {
			spent |= dice&^left | later
		}
		if spent == dice {
			break
		}
	}
	return spent
}

// walk yields each legal way to finish the turn, appended to played. It returns
// false once yield has.
func (p position) walk(played []Action, dice pool, spare int, yield func([]Action) bool) bool {
	var buffer actionBuffer
	actions := p.actions(buffer[:0], dice)
	turn := append(played, Action{}) //nolint:gocritic // every branch shares one array
	lastDie := dice.count() == spare+1
	for _, a := range actions {
		turn[len(played)] = a
		if !lastDie && !p.capturesKing(a) {
			next := p
			if left := next.play(a, dice); left.count() > spare {
				if !next.walk(turn, left, spare, yield) {
					return false
				}
				continue
			}
		}
		if !yield(turn) {
			return false
		}
	}
	return true
}
