package engine

import (
	"slices"
	"strings"
)

// reference is the rules written the slow, obvious way: an array of squares,
// every pair of them tried, and the whole tree of turns built.
type reference struct {
	board                  [64]Piece
	rights, targets, moved [64]bool
	mover                  Side
}

type referenceTurn struct {
	actions []string
	left    []Kind
	wins    bool
}

func newReference(game Game) reference {
	r := reference{mover: game.Mover()}
	fields := strings.Fields(game.DFEN())
	corners := map[Square]string{0: "Q", 7: "K", 56: "q", 63: "k"}
	for s := range Square(64) {
		r.board[s] = game.At(s)
		r.rights[s] = corners[s] != "" && strings.Contains(fields[2], corners[s])
		r.targets[s] = strings.Contains(fields[3], s.String())
	}
	return r
}

func (r *reference) legalTurns(dice []Kind) []referenceTurn {
	all := r.sequences(nil, dice)
	fewest := len(dice)
	for _, turn := range all {
		fewest = min(fewest, len(turn.left))
	}
	return slices.DeleteFunc(all, func(turn referenceTurn) bool {
		return len(turn.actions) == 0 || !turn.wins && len(turn.left) > fewest
	})
}

func (r *reference) sequences(played []string, dice []Kind) (all []referenceTurn) {
	for from, piece := range r.board {
		if piece.Side != r.mover || !slices.Contains(dice, piece.Kind) {
			continue
		}
		for to := range r.board {
			left := withoutDie(dice, piece.Kind)
			if slices.Contains(left, Rook) && r.castles(from, to) {
				left = withoutDie(left, Rook)
			} else if !r.reaches(from, to) {
				continue
			}
			wins := r.board[to].Kind == King
			becomes := map[string]Kind{"": piece.Kind}
			if piece.Kind == Pawn && (to < 8 || to >= 56) && !wins {
				becomes = map[string]Kind{"q": Queen, "r": Rook, "b": Bishop, "n": Knight}
			}
			for suffix, kind := range becomes {
				actions := append(slices.Clone(played), Square(from).String()+Square(to).String()+suffix)
				if wins {
					all = append(all, referenceTurn{actions, left, true})
				} else {
					all = append(all, r.after(from, to, kind).sequences(actions, left)...)
				}
			}
		}
	}
	if all == nil {
		return []referenceTurn{{played, dice, false}}
	}
	return all
}

func withoutDie(dice []Kind, kind Kind) []Kind {
	i := slices.Index(dice, kind)
	return slices.Concat(dice[:i], dice[i+1:])
}

func (r *reference) clearBetween(from, to int) bool {
	stride := (to - from) / max(distance(from%8, to%8), distance(from/8, to/8))
	for s := from + stride; s != to; s += stride {
		if r.board[s].Kind != 0 {
			return false
		}
	}
	return true
}

func distance(a, b int) int { return max(a-b, b-a) }

func (r *reference) castles(from, to int) bool {
	corner := from/8*8 + to%8/4*7
	return r.board[from].Kind == King && from == 4+56*int(r.mover) && distance(from, to) == 2 &&
		r.rights[corner] && r.clearBetween(from, corner)
}

func (r *reference) reaches(from, to int) bool {
	empty := r.board[to].Kind == 0
	if !empty && r.board[to].Side == r.mover {
		return false
	}
	files, ranks := distance(from%8, to%8), distance(from/8, to/8)
	switch r.board[from].Kind {
	case Knight:
		return files*ranks == 2
	case Bishop:
		return files == ranks && r.clearBetween(from, to)
	case Rook:
		return files*ranks == 0 && r.clearBetween(from, to)
	case Queen:
		return (files == ranks || files*ranks == 0) && r.clearBetween(from, to)
	case King:
		return max(files, ranks) == 1
	}
	start, end := from/8, to/8
	if r.mover == Black {
		start, end = 7-start, 7-end
	}
	if files == 0 {
		return empty && (end == start+1 || start == 1 && end == 3 && r.clearBetween(from, to))
	}
	return files == 1 && end == start+1 && (!empty || end == 5 && r.targets[to] && !r.moved[from])
}

func (r reference) after(from, to int, becomes Kind) *reference {
	switch {
	case r.castles(from, to):
		r.board[from/8*8+to%8/4*7], r.board[(from+to)/2] = Piece{}, Piece{r.mover, Rook}
	case r.board[from].Kind == Pawn && from%8 != to%8 && r.board[to].Kind == 0:
		r.board[from/8*8+to%8], r.targets[to] = Piece{}, false
	}
	if r.board[from].Kind == King {
		r.rights[56*r.mover], r.rights[56*r.mover+7] = false, false
	}
	if r.board[to].Kind == Pawn && to/8 == 4-int(r.mover) {
		r.targets[to+8-16*int(r.mover)] = false
	}
	r.rights[from], r.rights[to], r.moved[to] = false, false, true
	r.board[from], r.board[to] = Piece{}, Piece{r.mover, becomes}
	return &r
}
