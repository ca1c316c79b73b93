package main

import (
	"os"
	"strconv"
	"strings"
)

// ticks are the machine's CPU time so far. They are zero but on Linux.
type ticks struct{ all, stolen float64 }

func readTicks() (t ticks) {
	const stealField = 8
	stat, _ := os.ReadFile("/proc/stat")
	for i, field := range strings.Fields(string(stat)) {
		value, _ := strconv.ParseFloat(field, 64)
		if t.all += value; i == stealField {
			t.stolen = value
			break
		}
	}
	return t
}

// stolenSince returns the share of CPU time that a virtual machine's host has
// withheld. A few percent are enough to decide a 99th percentile.
func (t ticks) stolenSince() float64 {
	now := readTicks()
	return (now.stolen - t.stolen) / max(now.all-t.all, 1)
}
