package rows

// Add adds the terms to sum, which is as long as a row.
//
//go:noescape
func Add(sum []int32, matrix []int16, terms []Term)

// AddFloats is Add for training.
func AddFloats(sum, matrix []float32, terms []FloatTerm) { addFloatsPortably(sum, matrix, terms) }
