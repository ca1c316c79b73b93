package judge

const (
	placements = kinds * 32 // a square and its mirror image share an input
	sideInputs = placements + basicMeasures

	// Inputs is how many numbers describe a board: the mover's, then the other side's.
	Inputs = 2 * sideInputs
)

// Feature is an input that is not zero.
type Feature struct{ Input, Value uint16 }

// Features describes a board to the small network.
type Features struct {
	list   [64 + 2*basicMeasures + 1]Feature
	length int
	// Danger estimates how many ordered rolls let the mover capture the king.
	Danger int
}

// List returns the features, which last until the next Measure.
func (f *Features) List() []Feature { return f.list[:f.length] }

// Measure replaces the features with those of b.
func (f *Features) Measure(b *Board) {
	var sides [2]offence
	b.offences(&sides)
	f.length, f.Danger = 0, sides[0].strikes.ways()
	f.addSide(0, &sides[0], &sides[1])
	f.addSide(sideInputs, &sides[1], &sides[0])
}

func (f *Features) addSide(input int, o, other *offence) {
	length := f.length
	for kind, squares := range &o.us {
		for ; squares != 0; squares &= squares - 1 {
			rank, file := first(squares)>>3, first(squares)&7
			f.list[length] = Feature{uint16(input + 32*kind + 4*rank + min(file, 7-file)), 1}
			length++
		}
	}
	var measures [basicMeasures]uint8
	o.measure(&measures, other)
	for i, value := range &measures {
		f.list[length] = Feature{uint16(input + placements + i), uint16(value)}
		length += some(uint64(value))
	}
	f.length = length
}
