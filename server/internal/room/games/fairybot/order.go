package fairybot

import "github.com/rollroom/rollroom/internal/fairy"

// moveNumber counts a position's candidates from 1.
type moveNumber int32

const noMove moveNumber = 0

// The classes of priority. Ordinary moves are below them, by their history.
const (
	killerPriority = 1 << 28
	gainPriority   = 1 << 29
	hintPriority   = 1 << 30
)

type rank struct {
	priority int32
	number   moveNumber
}

func (r rank) ordinary() bool { return r.priority < killerPriority }
func (r rank) gains() bool    { return r.priority >= gainPriority && r.priority < hintPriority }

// order lists the moves of each position on a line, so that the likeliest can be tried first.
type order struct {
	moves []fairy.Move
	ranks []rank
	// killers are the quiet moves that last refuted a line at each ply.
	killers [maxPly][2]fairy.Move
	// history says how often a quiet move has done so, by side, kind and destination.
	history [1 << 12]int32
}

// moveList is one position's part of an order.
type moveList struct {
	moves []fairy.Move
	ranks []rank
}

// list returns the candidates of the line's position. They must be released, the latest first.
func (o *order) list(line *fairy.Line, sharpOnly bool, hint moveNumber, ply int) moveList {
	first, p := len(o.moves), line.Position()
	o.moves = line.AppendCandidates(o.moves, sharpOnly)
	for i, move := range o.moves[first:] {
		r, mover := rank{number: moveNumber(i + 1)}, p.Board().At(move.From())
		switch gain := line.Gain(move); {
		case r.number == hint:
			r.priority = hintPriority
		case gain > 0:
			r.priority = int32(gainPriority + 16*gain - min(p.Variant().Kind(mover).Value, 16*gain))
		case move.To() == o.killers[ply][0].To() && move == o.killers[ply][0]:
			r.priority = killerPriority + 1
		case move.To() == o.killers[ply][1].To() && move == o.killers[ply][1]:
			r.priority = killerPriority
		default:
			r.priority = *o.historyOf(mover, move)
		}
		o.ranks = append(o.ranks, r)
	}
	return moveList{o.moves[first:], o.ranks[first:]}
}

func (o *order) release(list moveList) {
	first := len(o.moves) - len(list.moves)
	o.moves, o.ranks = o.moves[:first], o.ranks[:first]
}

// historyOf may give two moves one counter, which only blurs the order.
func (o *order) historyOf(mover fairy.Piece, move fairy.Move) *int32 {
	return &o.history[(int(mover.Letter())*193+int(move.To()))%len(o.history)]
}

// praise notes a move that refuted the line.
func (o *order) praise(line *fairy.Line, move fairy.Move, ply, depth int) {
	if line.Gain(move) > 0 {
		return
	}
	if killers := &o.killers[ply]; killers[0] != move {
		killers[0], killers[1] = move, killers[0]
	}
	history := o.historyOf(line.Position().Board().At(move.From()), move)
	*history = min(*history+int32(depth*depth), killerPriority-1)
}

// pick returns the likeliest move but for the i that have been picked. Few lists are needed whole, so none is sorted.
func (l moveList) pick(i int) (fairy.Move, rank) {
	best := i
	for j := i + 1; j < len(l.ranks); j++ {
		if l.ranks[j].priority > l.ranks[best].priority {
			best = j
		}
	}
	l.ranks[i], l.ranks[best] = l.ranks[best], l.ranks[i]
	return l.moves[l.ranks[i].number-1], l.ranks[i]
}
