package main

import (
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/node"
)

func TestAFloodOfLinesIsThinnedButNoResultIs(t *testing.T) {
	var out strings.Builder
	log := logFlags{}.logger(&out).With(zap.String("node", "n1"))
	const lines = 1000
	for range lines {
		log.Info("noise")
		log.Named(node.ResultsLog).Info("game finished")
	}
	if noise, results := strings.Count(out.String(), "noise"), strings.Count(out.String(), "game finished\t{\"node\""); noise == lines || results != lines {
		t.Errorf("of %d each, %d lines of noise and %d results were kept", lines, noise, results)
	}
}
