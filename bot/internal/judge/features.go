package judge

import "math/bits"

const (
	placements   = kinds * 32 // a square and its mirror image share an input
	kindMeasures = 19
	sideMeasures = 20
	sideInputs   = placements + kinds*kindMeasures + sideMeasures

	// Inputs is how many numbers describe a board: the mover's, then the other side's.
	Inputs = 2 * sideInputs
)

// Feature is an input that is not zero.
type Feature struct{ Input, Value uint16 }

// Features describes a board to the network.
type Features struct {
	list   [64 + 2*(sideInputs-placements) + 1]Feature
	length int
	// Danger estimates how many ordered rolls let the mover capture the king.
	Danger int
}

// List returns the features, which last until the next Measure.
func (f *Features) List() []Feature { return f.list[:f.length] }

// Measure replaces the features with those of b.
func (f *Features) Measure(b *Board) {
	mover, waiter := offence{us: b.mover, them: b.waiter}, offence{us: b.waiter, them: b.mover}
	waiter.us.flip()
	waiter.them.flip()
	mover.survey()
	waiter.survey()
	f.length, f.Danger = 0, mover.strikes.ways()
	f.addSide(0, &mover, &waiter)
	f.addSide(sideInputs, &waiter, &mover)
}

// add gives values to the inputs from this one on.
func (f *Features) add(input int, values []int) {
	length := f.length
	for i, value := range values {
		f.list[length] = Feature{uint16(input + i), uint16(value)}
		length += some(uint64(value))
	}
	f.length = length
}

func (f *Features) addSide(input int, o, other *offence) {
	defended := bits.ReverseBytes64(other.guarded)
	for kind, squares := range &o.us {
		for ; squares != 0; squares &= squares - 1 {
			rank, file := first(squares)>>3, first(squares)&7
			f.list[f.length] = Feature{uint16(input + 32*kind + 4*rank + min(file, 7-file)), 1}
			f.length++
		}
	}
	input += placements

	var inTwo uint64
	for _, hit := range &o.hits[1] {
		inTwo |= hit
	}
	target, court, prices := o.them[king], o.origins[king], o.them.prices()
	for kind := range kinds {
		prey, moves := o.them[kind], o.moves[0][kind]
		measures := [kindMeasures]int{
			count(o.us[kind]),
			some(o.us[kind]),
			some(moves), // without a move the die is wasted
			count(moves),
			count(o.moves[1][kind]) / 2,
			prices.richest(o.hits[0][kind]),
			prices.richest(o.hits[0][kind] &^ defended),
			prices.richest(o.hits[1][kind]),
			prices.richest(o.hits[2][kind]),
			some(o.hits[0][kind] & target),
			min(3, count(moves&o.origins[kind])),
			min(4, count(o.moves[1][kind]&o.origins[kind])),
			count(o.hits[0][kind] & court),
			count(o.hits[1][kind] & court),
			count(prey & o.guarded),
			count(prey & o.guarded &^ defended),
			count(prey & inTwo),
			some(moves & o.origins[kind] &^ defended),
			some(o.hits[0][kind]&target) * some(o.us[kind]&o.origins[kind]&^defended),
		}
		f.add(input+kind*kindMeasures, measures[:])
	}

	theirs, danger := o.them.all(), o.strikes.ways()
	stopped := down(o.them[pawn]|beside(o.them[pawn]), ^uint64(0), 8, ^uint64(0))
	unparried, unpunished := o.parries(other)
	measures := [sideMeasures]int{
		1,
		(danger + 3) / 4,
		(min(danger, 32) + 1) / 2,
		count(o.origins[bishop] &^ theirs),
		count(o.origins[rook] &^ theirs),
		count(o.origins[knight] &^ theirs),
		count(court & o.them[pawn]),
		count(court & theirs),
		count(court &^ theirs &^ o.guarded),
		count(court &^ theirs &^ inTwo),
		count(o.us[pawn] &^ stopped),
		some(o.moves[0][pawn] & rank8),
		some(o.moves[1][pawn] & rank8),
		reaching(&o.hits, prices.nine).ways() / 16,
		reaching(&o.hits, prices.five).ways() / 16,
		reaching(&o.hits, prices.three).ways() / 16,
		unparried / 16,
		unpunished / 16,
		min(1, unpunished),
		min(danger, 91) * other.strikes.ways() / 512,
	}
	f.add(input+kinds*kindMeasures, measures[:])
}
