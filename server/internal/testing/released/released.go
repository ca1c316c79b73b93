// Package released reads, for tests, the lists of what each release promised.
package released

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Lines returns the lines of one file in every release-N folder of testdata, less the comments.
func Lines(t *testing.T, testdata, name string) (lines []string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(testdata, "release-*", name))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				lines = append(lines, line)
			}
		}
	}
	if len(lines) == 0 {
		t.Fatalf("no release in %s has a list named %s", testdata, name)
	}
	return lines
}

// Record writes today's lines as a new list of release N, if the environment has RECORD_RELEASE=N.
func Record(t *testing.T, testdata, name string, today []string) {
	t.Helper()
	if number := os.Getenv("RECORD_RELEASE"); number != "" {
		if err := write(filepath.Join(testdata, "release-"+number, name), today); err != nil {
			t.Fatal(err)
		}
	}
}

// Kept calls Record, then fails the test for each released line that today's lack.
func Kept(t *testing.T, testdata, name string, today []string) {
	t.Helper()
	Record(t, testdata, name, today)
	for _, line := range Lines(t, testdata, name) {
		if !slices.Contains(today, line) {
			t.Errorf("%q is gone, but a release promised it in %s", line, name)
		}
	}
}

func write(path string, lines []string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteString(strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n") + "\n")
	return err
}
