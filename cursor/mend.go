package cursor

import (
	"cmp"
	"slices"
)

// A detour redirects one arrow of one node.
type detour struct {
	from, to int
	arrow    Direction
	score    score
	loss     int // 0 if the arrow did nothing, or the same as another; else 1
}

// mend returns plain if it is connected, and otherwise a connected copy that
// differs in as few edges as possible.
//
// Each round takes the most natural detour that lowers the number of edges
// needed by one. There always is one. That many added edges, each from a group
// with no way out to a group with no way in, are enough (Eswaran and Tarjan's
// augmentation theorem); and a group of n nodes has 4n arrows but holds together
// on 2(n-1), so it has one to spare.
func mend(board Board, squares []Square, plain graph) graph {
	needed, stranded := plain.faults()
	if needed == 0 {
		return plain
	}
	mended := slices.Clone(plain)
	for range needed {
		for _, try := range detours(board, squares, mended, stranded) {
			edge := &mended[try.from][try.arrow]
			was := *edge
			*edge = uint8(try.to)
			if left, still := mended.faults(); left < needed {
				needed, stranded = left, still
				break
			}
			*edge = was
		}
	}
	return mended
}

// detours lists the ways to redirect an arrow to a stranded node, most natural
// first: by how well it points, then by what it gives up, then as a jump ranks it.
func detours(board Board, squares []Square, g graph, stranded []int) []detour {
	all := make([]detour, 0, len(g)*directions*len(stranded))
	for from, arrows := range g {
		for _, to := range stranded {
			if to == from || slices.Contains(arrows[:], uint8(to)) {
				continue
			}
			for d := range Direction(directions) {
				s := d.score(board.point(squares[from]), board.point(squares[to]))
				all = append(all, detour{from: from, to: to, arrow: d, score: s, loss: g.loss(from, d)})
			}
		}
	}
	slices.SortFunc(all, func(a, b detour) int {
		return cmp.Or(
			cmp.Compare(a.score.bearing(), b.score.bearing()),
			cmp.Compare(a.loss, b.loss),
			cmp.Compare(a.score, b.score),
			cmp.Compare(board.point(squares[a.from]).readingOrder(), board.point(squares[b.from]).readingOrder()),
			cmp.Compare(a.arrow, b.arrow),
		)
	})
	return all
}

// loss counts the neighbours that a node would lose with one of its arrows.
func (g graph) loss(node int, arrow Direction) int {
	lost := g[node][arrow]
	for other, to := range g[node] {
		if int(lost) == node || to == lost && Direction(other) != arrow {
			return 0
		}
	}
	return 1
}
