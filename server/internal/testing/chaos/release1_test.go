//go:build linux

package chaos

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// buildRelease1 returns the program of release 1, which it builds from git once and keeps in the user's cache.
func buildRelease1(t *testing.T) string {
	t.Helper()
	const root = "../../../.."
	text, err := os.ReadFile(filepath.Join(root, ".ci/released/commit-1"))
	must(t, err)
	commit := strings.TrimSpace(string(text))
	cache, err := os.UserCacheDir()
	must(t, err)
	built := filepath.Join(cache, "rollroom", commit, "rollroom")
	if _, err := os.Stat(built); err == nil {
		return built
	}

	if exec.CommandContext(t.Context(), "git", "cat-file", "-e", commit).Run() != nil && os.Getenv("CI") == "" {
		t.Skip("this clone lacks release 1: git fetch origin " + commit)
	}
	run := func(dir, name string, arguments ...string) {
		command := exec.CommandContext(t.Context(), name, arguments...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
	}
	must(t, os.MkdirAll(filepath.Dir(built), 0o700))
	source, err := os.MkdirTemp(filepath.Dir(built), "source")
	must(t, err)
	defer os.RemoveAll(source)
	run(root, "git", "archive", "--output", filepath.Join(source, "source.tar"), commit)
	run(source, "tar", "-xf", "source.tar")
	run(source, "go", "build", "-buildvcs=false", "-o", "rollroom", "./server/cmd/rollroom")
	must(t, os.Rename(filepath.Join(source, "rollroom"), built)) // no other run can find half a program
	return built
}
