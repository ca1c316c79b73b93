package main

import (
	"io"
	"testing"
)

func BenchmarkTune(b *testing.B) {
	for b.Loop() {
		tune(2, 100, 1, io.Discard)
	}
}
