package cursor

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// allReach is an oracle that shares no code with the repair.
func allReach(g graph) bool {
	for start := range g {
		var seen [maxSquares]bool
		if visit(g, start, &seen) != len(g) {
			return false
		}
	}
	return true
}

func visit(g graph, node int, seen *[maxSquares]bool) int {
	count := 1
	seen[node] = true
	for _, to := range g[node] {
		if !seen[to] {
			count += visit(g, int(to), seen)
		}
	}
	return count
}

// allReachSmall is allReach for up to eight nodes, quick enough for millions of
// graphs under the race detector. Byte i of reach is the set that node i reaches.
func allReachSmall(g graph) bool {
	const lowBits = 0x0101010101010101
	var reach uint64
	for from, to := range g {
		reach |= uint64(1<<from|1<<to[Up]|1<<to[Down]|1<<to[Left]|1<<to[Right]) << (8 * from)
	}
	for via := range g {
		reach |= (reach >> via & lowBits) * (reach >> (8 * via) & 0xff)
	}
	return bits.OnesCount64(reach) == len(g)*len(g)
}

// changes lists the arrows of a map that differ from plain geometry.
func changes(m Map) (all []string, pointAhead bool) {
	pointAhead = true
	for i, from := range m.squares {
		for d := range Direction(directions) {
			if to := m.Jump(from, d, false); to != m.squares[m.plain[i][d]] {
				all = append(all, fmt.Sprint(from, d, to))
				pointAhead = pointAhead && m.isAhead(from, to, d)
			}
		}
	}
	return all, pointAhead
}

// canConnect tries every way to redirect up to budget of the arrows numbered first and later.
func canConnect(g graph, first, budget int) bool {
	if budget == 0 {
		return allReach(g)
	}
	for arrow := first; arrow < len(g)*directions; arrow++ {
		changed := slices.Clone(g)
		for to := range g {
			changed[arrow/directions][arrow%directions] = uint8(to)
			if canConnect(changed, arrow+1, budget-1) {
				return true
			}
		}
	}
	return false
}

func TestSmallestStrandedSet(t *testing.T) {
	m := NewMap(white, squares("b1 d1 a2 c2 d3"))
	if got, _ := changes(m); !slices.Equal(got, []string{"c2 down d1"}) {
		t.Errorf("changed %q", got)
	}
	if got := m.Jump(sq("c2"), Down, true); got != sq("d1") {
		t.Errorf("a held key goes to %v", got)
	}
}

// Black's movable pieces after d8g8 in
// 2br4/r1pn2k1/1p3B1p/p2PN1p1/4PPp1/bP5B/P1P4P/R5KR b - - 1 17 prr.
func TestARookStrandedInAGame(t *testing.T) {
	m := NewMap(black, squares("a5 a7 b6 c7 g4 g5 g8 h6"))
	changed, ahead := changes(m)
	if allReach(m.plain) || len(changed) != 1 || !ahead {
		t.Errorf("changed %q", changed)
	}
	at := sq("g8")
	route, _ := m.Route(at, sq("a7"))
	for _, d := range route {
		at = m.Jump(at, d, false)
	}
	if at != sq("a7") {
		t.Errorf("%v ends on %v", route, at)
	}
}

// Jumps depend only on where squares lie from one another, so the sets that touch
// both file a and rank 1 stand for all. A flipped board shows another of the same sets.
func TestEverySetOfUpToFiveIsConnected(t *testing.T) {
	const fileA, rank1 = 0xff, 0x0101010101010101
	var sets, repaired [6]int
	var grow func(set []Square, mask uint64)
	grow = func(set []Square, mask uint64) {
		if mask&rank1 != 0 {
			sets[len(set)]++
			m := NewMap(white, set)
			if !allReachSmall(m.mended) {
				t.Fatalf("%v strands a square", set)
			}
			if !slices.Equal(m.plain, m.mended) {
				repaired[len(set)]++
				if changed, ahead := changes(m); allReach(m.plain) || len(changed) != 1 || !ahead {
					t.Fatalf("%v: changed %q", set, changed)
				}
			}
		}
		for next := bits.Len64(mask); len(set) < 5 && next < 64 && (mask|1<<next)&fileA != 0; next++ {
			grow(append(set, Square{int8(next / 8), int8(next % 8)}), mask|1<<next)
		}
	}
	grow(make([]Square, 0, 5), 0)

	// By inclusion and exclusion: C(64,n) - 2C(56,n) + C(49,n).
	if want := [6]int{0, 1, 112, 4648, 112672, 1891764}; sets != want {
		t.Errorf("tried %v sets of each size, want %v", sets, want)
	}
	if slices.Max(repaired[:5]) > 0 || repaired[5] == 0 {
		t.Errorf("repaired %v sets of each size, want only some of five", repaired)
	}
}

func randomMap(random *rand.Rand, most int) Map {
	board := Board{Files: int8(4 + random.IntN(9)), Ranks: int8(4 + random.IntN(9)), Flipped: random.IntN(2) == 0}
	set := make([]Square, 6+random.IntN(most-5))
	for i := range set {
		set[i] = Square{int8(random.IntN(int(board.Files))), int8(random.IntN(int(board.Ranks)))}
	}
	return NewMap(board, set)
}

func TestLargerSetsAreConnectedByTheFewestChanges(t *testing.T) {
	random, repaired := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 20_000 {
		most := 24
		if i%50 == 0 {
			most = 2 * maxSquares
		}
		m := randomMap(random, most)
		if !allReach(m.mended) {
			t.Fatalf("%+v %v strands a square", m.board, m.squares)
		}
		if slices.Equal(m.plain, m.mended) {
			continue
		}
		repaired++
		changed, ahead := changes(m)
		if !ahead || len(changed) <= 2 && canConnect(m.plain, 0, len(changed)-1) {
			t.Fatalf("%+v %v: changed %q", m.board, m.squares, changed)
		}
	}
	if repaired < 50 {
		t.Errorf("only %d sets needed a repair", repaired)
	}
}

// Geometry seldom breaks a graph in more than one place, so these graphs are arbitrary.
func TestMendChangesTheFewestEdgesOfAnyGraph(t *testing.T) {
	random, set := rand.New(rand.NewPCG(3, 4)), squares("a1 b3 c2 d5 e1 f4 g7 h2")
	for range 400 {
		broken := make(graph, 2+random.IntN(7))
		for from := range broken {
			for d := range directions {
				broken[from][d] = uint8(from)
				if random.IntN(3) == 0 {
					broken[from][d] = uint8(random.IntN(len(broken)))
				}
			}
		}
		mended, changed := mend(white, set, broken), 0
		for arrow := range len(broken) * directions {
			if from, d := arrow/directions, arrow%directions; mended[from][d] != broken[from][d] {
				changed++
			}
		}
		needed, _ := broken.faults()
		if !allReach(mended) || changed != needed || changed > 0 && changed <= 3 && canConnect(broken, 0, changed-1) {
			t.Fatalf("%v became %v", broken, mended)
		}
	}
}

func TestRoutesArriveAndHeldKeysOnlyGoAhead(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		m := randomMap(random, 16)
		at, goal := m.squares[random.IntN(len(m.squares))], m.squares[random.IntN(len(m.squares))]
		route, _ := m.Route(at, goal)
		for _, d := range route {
			if held := m.Jump(at, d, true); held != at && !m.isAhead(at, held, d) {
				t.Fatalf("%+v %v: holding %v goes from %v to %v", m.board, m.squares, d, at, held)
			}
			at = m.Jump(at, d, false)
		}
		if at != goal {
			t.Fatalf("%+v %v: %v ends on %v, not %v", m.board, m.squares, route, at, goal)
		}
	}
}

func BenchmarkNewMap(b *testing.B) {
	for name, set := range map[string]string{"pawns": "a2 b2 c2 d2 e2 f2 g2 h2", "repaired": "b1 d1 a2 c2 d3"} {
		candidates := squares(set)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				NewMap(white, candidates)
			}
		})
	}
}
