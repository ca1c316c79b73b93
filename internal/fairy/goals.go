package fairy

import "slices"

// verdict is an ending, with what it means for the side to move. The zero value is none.
type verdict struct {
	ending  Ending
	outcome Outcome
}

// decided returns the ending that the position alone gives, even if there would be moves.
func (p *Position) decided() verdict {
	rules := &p.variant.Rules
	if p.lostRoyal(p.black) {
		return verdict{RoyalCaptured, Lost}
	}
	if rules.Extinction.Result != Undecided {
		if p.extinct(!p.black) {
			return verdict{Extinct, p.withOdds(rules.Extinction.Result.reversed())}
		} else if p.extinct(p.black) {
			return verdict{Extinct, p.withOdds(rules.Extinction.Result)}
		}
	}
	if rules.Results.BareRoyalLoses {
		if outcome := p.baring(); outcome != Undecided {
			return verdict{Extinct, p.withOdds(outcome)}
		}
	}
	if rules.Goal.Count > 0 {
		if outcome := p.race(); outcome != Undecided {
			return verdict{GoalReached, p.withOdds(outcome)}
		}
	}
	if rules.Checks.Of(!p.black) > 0 && p.ChecksLeft(!p.black) == 0 {
		return verdict{ChecksGiven, Lost}
	}
	if rules.LineUp.Count > 0 && p.linedUp(!p.black) {
		return verdict{LinedUp, p.withOdds(rules.LineUp.Result.reversed())}
	}
	return verdict{}
}

// ChecksLeft returns how many more checks a side must give to win, or 0 if they are not counted.
func (p *Position) ChecksLeft(black bool) int { return int(p.checksLeft.Of(black)) }

func (p *Position) extinct(black bool) bool {
	rule := &p.variant.Rules.Extinction
	if rule.All {
		return p.board.side(black).count() <= rule.Count
	}
	var counts [kindBits + 1]int
	for s := range p.board.side(black).each {
		counts[p.board.cells[s]&kindBits]++
	}
	return slices.ContainsFunc([]byte(rule.Kinds), func(letter byte) bool { return counts[letter-'A'+1] <= rule.Count })
}

// baring leaves a bare mover one move if the other side has only one piece to lose.
func (p *Position) baring() Outcome {
	switch own, other := p.board.side(p.black).count(), p.board.side(!p.black).count(); {
	case own == 1 && other == 1:
		return Drawn
	case other == 1:
		return Won
	case own == 1 && other > 2:
		return Lost
	default:
		return Undecided
	}
}

func (p *Position) race() Outcome {
	rules := &p.variant.Rules
	switch behind := p.arrived(!p.black); {
	case rules.Goal.Reply && p.arrived(p.black):
		if behind && !p.black {
			return Drawn
		}
		return Won
	case !behind:
		return Undecided
	case !rules.Goal.Reply:
		return Lost
	case rules.Royal.Of(p.black) == 0 || rules.Goal.Piece.Of(p.black) != rules.Royal.Of(p.black):
		return Undecided // the reply may take the piece that has arrived
	}
	goal := rules.Goal.Squares.Of(p.black)
	arrives := func(m Move) bool { return m.from == *p.royal(p.black) && goal.Has(m.to) }
	if _, check := p.Check(); p.black && !check && slices.ContainsFunc(p.legal(), arrives) {
		return Undecided
	}
	return Lost
}

func (p *Position) arrived(black bool) bool {
	goal := &p.variant.Rules.Goal
	count, full := 0, true
	for s := range goal.Squares[sideOf(black)].set.each {
		if piece := p.board.cells[s]; piece == 0 {
			full = false
		} else if piece.Black() == black && (goal.Piece.Of(black) == 0 || goal.Piece.Of(black) == (piece&kindBits).Letter()) {
			count++
		}
	}
	return count >= goal.Count || count > 0 && full && goal.Blocked
}

// stuck returns the ending for a mover who has no legal move.
func (p *Position) stuck() verdict {
	if _, check := p.Check(); check {
		return verdict{Checkmate, p.withOdds(p.variant.Rules.Results.Checkmate)}
	}
	return verdict{Stalemate, p.withOdds(p.variant.Rules.Results.Stalemate)}
}

// withOdds gives a draw to the side that wins draws.
func (p *Position) withOdds(outcome Outcome) Outcome {
	switch odds := &p.variant.Rules.Results.WinsDraws; {
	case outcome == Drawn && odds.Of(p.black):
		return Won
	case outcome == Drawn && odds.Of(!p.black):
		return Lost
	default:
		return outcome
	}
}
