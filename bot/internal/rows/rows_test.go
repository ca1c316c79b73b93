package rows

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const height = 300

func filled[T any](length int, draw func() T) []T {
	values := make([]T, length)
	for i := range values {
		values[i] = draw()
	}
	return values
}

func TestVectorsGiveThePortableNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	short := func() int16 { return int16(random.Uint32()) }
	for trial := range 200 {
		width := Tile * (1 + trial%7)
		matrix, got := filled(height*width, short), filled(width, random.Int32)
		terms := filled(trial, func() Term { return Term{uint16(random.IntN(height)), short()} })
		want := slices.Clone(got)
		Add(got, matrix, terms)
		if addPortably(want, matrix, terms); !slices.Equal(got, want) {
			t.Fatalf("%d terms: got %v, want %v", trial, got, want)
		}
	}
}

func TestVectorsGiveThePortableFloats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	float := func() float32 { return float32(random.NormFloat64()) }
	for trial := range 100 {
		width := FloatTile * (1 + trial%3)
		matrix, got := filled(height*width, float), filled(width, float)
		terms := filled(trial, func() FloatTerm { return FloatTerm{random.Int32N(height), float()} })
		want := slices.Clone(got)
		AddFloats(got, matrix, terms)
		if addFloatsPortably(want, matrix, terms); !slices.Equal(got, want) {
			t.Fatalf("%d terms: got %v, want %v", trial, got, want)
		}
	}
}

func TestATermAddsItsRowTimesItsFactor(t *testing.T) {
	matrix, sum := make([]int16, 2*Tile), make([]int32, Tile)
	matrix[1], matrix[Tile+1], matrix[2*Tile-1], sum[1] = 5, -7, 30_000, 100
	Add(sum, matrix, []Term{{0, 2}, {1, -3}})
	if sum[0] != 0 || sum[1] != 131 || sum[Tile-1] != -90_000 {
		t.Errorf("got %v", sum)
	}
}
