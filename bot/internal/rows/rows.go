// Package rows adds up chosen rows of a matrix, each times a factor, which is all
// the arithmetic of a sparse network. Vector instructions do it where the processor
// has them, and give the same numbers as the portable code.
package rows

// A matrix holds its rows one after another. Their width is a multiple of these.
const (
	Tile      = 32
	FloatTile = 64
)

// Term is a row and its factor. The row must exist: the vector code does not check.
type Term struct {
	Row    uint16
	Factor int16
}

// FloatTerm is a Term for training.
type FloatTerm struct {
	Row    int32
	Factor float32
}

func addPortably(sum []int32, matrix []int16, terms []Term) {
	for _, t := range terms {
		for i, weight := range matrix[int(t.Row)*len(sum):][:len(sum)] {
			sum[i] += int32(weight) * int32(t.Factor)
		}
	}
}

func addFloatsPortably(sum, matrix []float32, terms []FloatTerm) {
	for _, t := range terms {
		for i, weight := range matrix[int(t.Row)*len(sum):][:len(sum)] {
			sum[i] += float32(weight * t.Factor) // the conversion forbids a fused, differently rounded addition
		}
	}
}
