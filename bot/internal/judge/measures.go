package judge

import "math/bits"

// A side's measures are small counts of what its dice could do. Both networks see
// the basic ones, and the large one also the finer.
const (
	kindMeasures  = 19
	sideMeasures  = 20
	basicMeasures = kinds*kindMeasures + sideMeasures

	finerKindMeasures = 12
	finerMeasures     = kinds*finerKindMeasures + 2
)

// offences returns the mover's and the other side's, each playing upwards.
func (b *Board) offences(o *[2]offence) {
	*o = [2]offence{{us: b.mover, them: b.waiter}, {us: b.waiter, them: b.mover}}
	o[1].us.flip()
	o[1].them.flip()
	o[0].survey()
	o[1].survey()
}

func size(squares uint64) uint8 { return uint8(count(squares)) }
func flag(squares uint64) uint8 { return uint8(some(squares)) }

func (o *offence) measure(into *[basicMeasures]uint8, other *offence) {
	var inTwo uint64
	for _, hit := range &o.hits[1] {
		inTwo |= hit
	}
	defended := bits.ReverseBytes64(other.guarded)
	target, court, prices := o.them[king], o.origins[king], o.them.prices()
	for kind := range kinds {
		prey, moves := o.them[kind], o.moves[0][kind]
		m := (*[kindMeasures]uint8)(into[kind*kindMeasures:])
		m[0] = size(o.us[kind])
		m[1] = flag(o.us[kind])
		m[2] = flag(moves) // without a move the die is wasted
		m[3] = size(moves)
		m[4] = size(o.moves[1][kind]) / 2
		m[5] = prices.richest(o.hits[0][kind])
		m[6] = prices.richest(o.hits[0][kind] &^ defended)
		m[7] = prices.richest(o.hits[1][kind])
		m[8] = prices.richest(o.hits[2][kind])
		m[9] = flag(o.hits[0][kind] & target)
		m[10] = min(3, size(moves&o.origins[kind]))
		m[11] = min(4, size(o.moves[1][kind]&o.origins[kind]))
		m[12] = size(o.hits[0][kind] & court)
		m[13] = size(o.hits[1][kind] & court)
		m[14] = size(prey & o.guarded)
		m[15] = size(prey & o.guarded &^ defended)
		m[16] = size(prey & inTwo)
		m[17] = flag(moves & o.origins[kind] &^ defended)
		m[18] = flag(o.hits[0][kind]&target) & flag(o.us[kind]&o.origins[kind]&^defended)
	}

	theirs, danger := o.them.all(), o.strikes.ways()
	stopped := down(o.them[pawn]|beside(o.them[pawn]), ^uint64(0), 8, ^uint64(0))
	unparried, unpunished := o.parries(other)
	*(*[sideMeasures]uint8)(into[kinds*kindMeasures:]) = [...]uint8{
		1,
		uint8((danger + 3) / 4),
		uint8((min(danger, 32) + 1) / 2),
		size(o.origins[bishop] &^ theirs),
		size(o.origins[rook] &^ theirs),
		size(o.origins[knight] &^ theirs),
		size(court & o.them[pawn]),
		size(court & theirs),
		size(court &^ theirs &^ o.guarded),
		size(court &^ theirs &^ inTwo),
		size(o.us[pawn] &^ stopped),
		flag(o.moves[0][pawn] & rank8),
		flag(o.moves[1][pawn] & rank8),
		uint8(reaching(&o.hits, prices.nine).ways() / 16),
		uint8(reaching(&o.hits, prices.five).ways() / 16),
		uint8(reaching(&o.hits, prices.three).ways() / 16),
		uint8(unparried / 16),
		uint8(unpunished / 16),
		uint8(min(1, unpunished)),
		uint8(min(danger, 91) * other.strikes.ways() / 512),
	}
}

func (o *offence) measureFiner(into *[finerMeasures]uint8, other *offence) {
	var raiders uint64 // their pieces that can attack our king after one action
	for kind := knight; kind <= queen; kind++ {
		raiders |= other.us[kind] & -uint64(some(other.moves[0][kind]&other.origins[kind]))
	}
	raiders = bits.ReverseBytes64(raiders)
	defended, theirs, target := bits.ReverseBytes64(other.guarded), o.them.all(), o.them[king]
	gaps := bits.ReverseBytes64(other.origins[queen]) & o.empty // in the lines to our king
	for kind := range kinds {
		moves, origins := o.moves[0][kind], o.origins[kind]
		m := (*[finerKindMeasures]uint8)(into[kind*finerKindMeasures:])
		m[0] = flag(o.hits[1][kind] & target)
		m[1] = flag(o.hits[2][kind] & target)
		m[2] = flag(moves & theirs & origins)
		m[3] = flag(o.hits[0][kind] & o.them[queen])
		m[4] = flag(o.hits[1][kind] & o.them[queen])
		m[5] = min(3, size(o.hits[0][kind]&theirs))
		m[6] = flag(o.hits[0][kind]&raiders) + flag((o.hits[0][kind]|o.hits[1][kind])&raiders)
		m[7] = min(3, size(moves&^defended))
		m[8] = size(o.them[kind] & o.screens)
		m[9] = size(o.us[kind] & o.screens)
		m[10] = min(2, size(o.moves[1][kind]&origins&^defended))
		m[11] = min(2, size(moves&gaps))
	}
	into[finerMeasures-2] = size(o.guarded>>32) / 2
	into[finerMeasures-1] = uint8(reaching(&o.hits, raiders).ways() / 16)
}
