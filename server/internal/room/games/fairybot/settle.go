package fairybot

import "github.com/rollroom/rollroom/internal/fairy"

const (
	// After skirmish captures, small ones are left out unless they take back. Pieces
	// that take without stopping could otherwise eat pawns in every order.
	skirmish, smallGain = 2, 200
	// flights is how many quiet answers to a check are tried, once one has avoided mate.
	flights = 2
)

// settle plays out captures and forced replies, for at most left moves, and then judges.
func (s *search) settle(left, alpha, beta int) int {
	if outcome := s.line.Outcome(); outcome != fairy.Undecided {
		return s.scoreOf(outcome)
	}
	if s.full() {
		return s.balance()
	}
	depth := left - s.exchanges
	if score, enough := s.table.find(s.line.Key()).answers(depth, s.ply, alpha, beta); enough && beta == alpha+1 {
		return score
	}
	best := -infinite
	if !s.line.Forced() {
		if best = s.balance(); best >= beta || left <= 0 {
			return best
		}
	}
	if best = s.exchange(left, best, alpha, beta); best == -infinite {
		return s.scoreOf(s.line.Stuck())
	}
	s.note(entry{depth: int8(depth)}, best, alpha, beta)
	return best
}

// exchange returns the best of balance and the sharp moves or, if the line is forced, of the legal ones.
func (s *search) exchange(left, balance, alpha, beta int) int {
	forced, best, quiet := s.line.Forced(), balance, 0
	list := s.list(!forced, noMove)
	defer s.order.release(list)
	for i := 0; i < len(list.ranks) && best < beta && !s.stopped && (quiet < flights || decisive(best)); i++ {
		move, rank := list.pick(i)
		gain := s.line.Gain(move)
		if hope := balance + gain + swing; !forced && hope <= max(alpha, best) {
			best = max(best, min(hope, alpha))
			continue
		}
		if !forced && s.exchanges-left >= skirmish && gain < smallGain && move.To() != s.arrivals[s.ply] {
			continue
		}
		risky := !forced && s.risks(move)
		if !s.try(move) {
			continue
		}
		if left <= 0 { // it is not mate, and that is all there was to ask
			s.undo()
			return s.balance()
		}
		if losing := risky && !s.line.Forced() && s.line.Attacked(move.To()); !losing {
			best = max(best, -s.settle(left-1, -beta, -max(alpha, best)))
		}
		if s.undo(); forced && !rank.gains() {
			quiet++
		}
	}
	return best
}
