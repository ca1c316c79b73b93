package judge

// attacks returns what a whole set of pieces of one kind attacks. Pawns play upwards.
func attacks(kind int, from, empty uint64) uint64 {
	if from == 0 {
		return 0
	}
	switch kind {
	case pawn:
		return beside(from << 8)
	case knight:
		one, two := beside(from), from<<1&notA<<1&notA|from>>1&notH>>1&notH
		return one<<16 | one>>16 | two<<8 | two>>8
	case bishop:
		return diagonals(from, empty)
	case rook:
		return straights(from, empty)
	case queen:
		return diagonals(from, empty) | straights(from, empty)
	default:
		row := from | beside(from)
		return beside(from) | row<<8 | row>>8
	}
}

func beside(squares uint64) uint64 { return squares<<1&notA | squares>>1&notH }

func pushes(pawns, empty uint64) uint64 {
	step := pawns << 8 & empty
	return step | step&rank3<<8&empty
}

func diagonals(from, empty uint64) uint64 {
	return up(from, empty, 9, notA) | up(from, empty, 7, notH) | down(from, empty, 9, notH) | down(from, empty, 7, notA)
}

func straights(from, empty uint64) uint64 {
	const anyFile = ^uint64(0)
	return up(from, empty, 1, notA) | up(from, empty, 8, anyFile) | down(from, empty, 1, notH) | down(from, empty, 8, anyFile)
}

// up slides every square towards h8 by doubling steps (a Kogge-Stone fill).
// The step can land only on files, which keeps it from wrapping round the edge.
func up(from, empty uint64, step uint, files uint64) uint64 {
	empty &= files
	from |= empty & (from << step)
	empty &= empty << step
	from |= empty & (from << (2 * step))
	from |= empty & (empty << (2 * step)) & (from << (4 * step))
	return from << step & files
}

// down is as up, towards a1.
func down(from, empty uint64, step uint, files uint64) uint64 {
	empty &= files
	from |= empty & (from >> step)
	empty &= empty >> step
	from |= empty & (from >> (2 * step))
	from |= empty & (empty >> (2 * step)) & (from >> (4 * step))
	return from >> step & files
}

// lines holds what each kind attacks on an empty board, and between the squares
// that separate two on one line.
var lines, between = func() (lines [kinds][64]uint64, between [64][64]uint64) {
	for from := range 64 {
		for kind := range kinds {
			lines[kind][from] = attacks(kind, 1<<from, ^uint64(0))
		}
		for _, kind := range []int{bishop, rook} {
			for ends := lines[kind][from]; ends != 0; ends &= ends - 1 {
				to := first(ends)
				between[from][to] = attacks(kind, 1<<from, ^uint64(1<<to)) & attacks(kind, 1<<to, ^uint64(1<<from))
			}
		}
	}
	return lines, between
}()
