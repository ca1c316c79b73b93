package rows

import "golang.org/x/sys/cpu"

// Add adds the terms to sum, which is as long as a row.
func Add(sum []int32, matrix []int16, terms []Term) {
	if cpu.X86.HasAVX2 {
		addAVX2(sum, matrix, terms)
	} else {
		addPortably(sum, matrix, terms)
	}
}

// AddFloats is Add for training.
func AddFloats(sum, matrix []float32, terms []FloatTerm) {
	if cpu.X86.HasAVX2 {
		addFloatsAVX2(sum, matrix, terms)
	} else {
		addFloatsPortably(sum, matrix, terms)
	}
}

//go:noescape
func addAVX2(sum []int32, matrix []int16, terms []Term)

//go:noescape
func addFloatsAVX2(sum, matrix []float32, terms []FloatTerm)
