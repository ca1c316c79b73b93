package fairybot

import (
	"math/bits"
	"slices"

	"github.com/rollroom/rollroom/internal/fairy"
)

// Scores are for the side to move, in hundredths of a pawn. A win scores won, less its distance.
const (
	won      = 1 << 24
	infinite = 2 * won
	maxPly   = 64
	// maxListed bounds the moves held along a line; a position beyond it is judged as it stands.
	maxListed = 1 << 16
	// swing is how much a move is taken to change the score, material aside.
	swing = 110
)

func decisive(score int) bool { return max(score, -score) >= won-2*maxPly }

// search is alpha-beta for one decision. After stopped is set, its scores mean nothing.
type search struct {
	style
	line     *fairy.Line
	judge    *judge
	table    table
	order    order
	ply      int                      // moves tried on the line
	arrivals [maxPly + 1]fairy.Square // where the move to each ply ended
	horizon  int                      // the depth of this pass
	budget
}

// budget is the time, or without a clock the work, that a search has left.
type budget struct {
	timeUp  func() bool
	left    int
	stopped bool
}

// spend reports whether one more move may be tried.
func (b *budget) spend() bool {
	if b.left--; b.timeUp == nil {
		b.stopped = b.left < 0
	} else if !b.stopped {
		b.stopped = b.timeUp()
	}
	return !b.stopped
}

func newSearch(game *fairy.Game, style style, timeUp func() bool) *search {
	rules := &game.Position().Variant().Rules
	if style.selective = style.selective && aboutMate(rules); rules.MustCapture {
		style.exchanges = max(style.exchanges, 1) // or it would not see what it gives away
	}
	return &search{style: style, line: game.Line(), judge: newJudge(game.Position()), table: make(table, 1<<style.tableBits), budget: budget{timeUp: timeUp, left: style.work}}
}

// deepen brings the best of the legal moves to the front. It returns the score
// of the deepest pass that it finished, or the balance if there was none.
func (s *search) deepen(moves []fairy.Move) int {
	guess := s.balance()
	slices.SortStableFunc(moves, func(a, b fairy.Move) int { return s.line.Gain(b) - s.line.Gain(a) })
	for s.horizon = 1; s.horizon <= s.depth; s.horizon++ {
		best := -infinite
		for i, move := range moves {
			if !s.try(move) {
				return guess
			}
			var score int
			if i == 0 {
				score = s.expect(guess)
			} else {
				score = s.reply(s.horizon-1, 0, best, infinite, false)
			}
			if s.undo(); s.stopped {
				return guess
			}
			if score > best { // the last pass's best came first, so a pass that is cut short still counts
				best = score
				copy(moves[1:i+1], moves[:i])
				moves[0] = move
			}
		}
		if guess = best; won-max(best, -best) <= s.horizon {
			break
		}
	}
	return guess
}

// expect scores the first move of a pass, and saves work if that is near the guess.
func (s *search) expect(guess int) int {
	alpha, beta := guess-swing/2, guess+swing/2
	switch score := s.reply(s.horizon-1, 0, alpha, beta, true); {
	case score <= alpha:
		return s.reply(s.horizon-1, 0, -infinite, alpha+1, true)
	case score >= beta:
		return s.reply(s.horizon-1, 0, beta-1, infinite, true)
	default:
		return score
	}
}

// try plays a move if it is legal and time is left. Asking at every move bounds the delay on any board.
func (s *search) try(move fairy.Move) bool {
	if !s.spend() || !s.line.Try(move) {
		return false
	}
	s.ply++
	s.arrivals[s.ply] = move.To()
	return true
}

func (s *search) undo() {
	s.line.Undo()
	s.ply--
}

// reply scores the move just tried, for its player. Any but the first is expected
// to fail, so it gets a narrow and perhaps reduced look before a full one.
func (s *search) reply(depth, reduction, alpha, beta int, first bool) int {
	if s.selective && s.line.Forced() && s.ply < 2*s.horizon {
		depth++
	}
	if !first {
		score := -s.score(depth-reduction, -alpha-1, -alpha, true)
		if score > alpha && reduction > 0 {
			score = -s.score(depth, -alpha-1, -alpha, true)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -s.score(depth, -beta, -alpha, true)
}

func (s *search) scoreOf(outcome fairy.Outcome) int {
	switch outcome {
	case fairy.Lost:
		return s.ply - won
	case fairy.Won:
		return won - s.ply
	default:
		return 0
	}
}

func (s *search) full() bool { return s.ply >= maxPly || len(s.order.moves) > maxListed }

func (s *search) balance() int { return s.judge.balance(s.line.Position(), s.subtle) }

func (s *search) score(depth, alpha, beta int, mayPass bool) int {
	if depth <= 0 || s.full() {
		return s.settle(s.exchanges, alpha, beta)
	}
	if outcome := s.line.Outcome(); outcome != fairy.Undecided {
		return s.scoreOf(outcome)
	}
	known, narrow := s.table.find(s.line.Key()), beta == alpha+1
	if score, enough := known.answers(depth, s.ply, alpha, beta); enough && narrow {
		return score
	}
	hopeless := false // only a capture or a check could reach alpha
	if s.selective && narrow && !s.line.Forced() && !decisive(beta) {
		balance := s.balance()
		if depth <= 3 && balance-swing*depth >= beta && s.judge.bothArmed() {
			return balance
		}
		hopeless = depth <= 2 && balance+swing*depth <= alpha
		if mayPass && depth >= 2 && balance >= beta && s.judge.bothArmed() && s.holdsAfterPass(depth, beta) {
			return beta
		}
	}
	return s.branch(depth, alpha, beta, known.move, hopeless)
}

// holdsAfterPass reports whether the mover is so far ahead that it could skip its turn.
func (s *search) holdsAfterPass(depth, beta int) bool {
	s.line.Pass()
	s.ply++
	defer s.undo()
	return -s.score(depth-3-depth/4, -beta, -beta+1, false) >= beta
}

// branch tries the moves of a position, and notes the result in the table.
func (s *search) branch(depth, alpha, beta int, hint moveNumber, hopeless bool) int {
	list := s.list(false, hint)
	defer s.order.release(list)
	forced, legal, best := s.line.Forced(), 0, -infinite
	found, least := entry{depth: int8(depth), move: hint}, alpha
	for i := 0; i < len(list.ranks) && best < beta && !s.stopped; i++ {
		move, rank := list.pick(i)
		risky := rank.gains() && s.risks(move)
		if !s.try(move) {
			continue
		}
		legal++
		dull := s.selective && legal > 1 && !forced && !s.line.Forced() && (rank.ordinary() || risky && s.line.Attacked(move.To())) &&
			(!s.judge.goals.any() || s.line.Outcome() == fairy.Undecided)
		if dull && !risky && !decisive(best) && (hopeless || beta == alpha+1 && depth <= 2 && legal > 8*depth) {
			s.undo()
			best = max(best, alpha)
			continue
		}
		reduction := 0
		if dull && depth >= 3 && legal > 3 {
			reduction = min(depth-2, bits.Len(uint(legal))/2+depth/6)
		}
		score := s.reply(depth-1, reduction, alpha, beta, legal == 1)
		s.undo()
		if best = max(best, score); score > alpha {
			alpha, found.move = score, rank.number
		}
		if score >= beta {
			s.order.praise(s.line, move, s.ply, depth)
		}
	}
	if legal == 0 {
		return s.scoreOf(s.line.Stuck())
	}
	s.note(found, best, least, beta)
	return best
}

// note completes an entry with the score that a search between alpha and beta gave, and keeps it.
func (s *search) note(e entry, score, alpha, beta int) {
	switch e.key = s.line.Key(); {
	case s.stopped:
		return
	case score <= alpha:
		e.bound = atMost
	case score >= beta:
		e.bound = atLeast
	default:
		e.bound = exact
	}
	s.table.keep(e, score, s.ply)
}

// risks reports whether a move would lose material if its piece were then taken.
func (s *search) risks(move fairy.Move) bool {
	return s.line.Gain(move)+swing/2 < s.judge.stake(s.line.Position().Board().At(move.From()))
}

// list counts as work too, so that busy pieces get no more time than plain ones.
func (s *search) list(sharpOnly bool, hint moveNumber) moveList {
	list := s.order.list(s.line, sharpOnly, hint, s.ply)
	s.left -= len(list.moves) / 16
	return list
}
