//go:build !amd64 && !arm64

package rows

// Add adds the terms to sum, which is as long as a row.
func Add(sum []int32, matrix []int16, terms []Term) { addPortably(sum, matrix, terms) }

// AddFloats is Add for training.
func AddFloats(sum, matrix []float32, terms []FloatTerm) { addFloatsPortably(sum, matrix, terms) }
