package main

import (
	"io/fs"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
)

// buildContext copies the files that Docker would be sent, as chosen by Docker's own matcher.
func buildContext(t *testing.T) (dir string) {
	repository, dir := os.DirFS("../../.."), t.TempDir()
	rules, err := repository.Open(".dockerignore")
	must(t, err)
	defer rules.Close()
	patterns, err := ignorefile.ReadAll(rules)
	must(t, err)
	ignored, err := patternmatcher.New(patterns)
	must(t, err)
	must(t, fs.WalkDir(repository, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir // large, and no part of any Go package
		}
		if skip, err := ignored.MatchesOrParentMatches(path); err != nil || skip || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(repository, path)
		must(t, err)
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(path)), 0o700))
		return os.WriteFile(filepath.Join(dir, path), content, 0o600)
	}))
	return dir
}

func TestTheProgramBuildsFromTheImagesContext(t *testing.T) {
	t.Parallel()
	program := named(t, "deploy/Dockerfile", `go build .* (\./\S+)`)[0]
	build := exec.CommandContext(t.Context(), "go", "build", "-o", os.DevNull, program)
	build.Dir = buildContext(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v; does .dockerignore admit every package?\n%s", err, output)
	}
}

func TestComposeTellsPlayersApartInBothAddressFamilies(t *testing.T) {
	const compose = "deploy/compose/compose.yaml"
	named(t, compose, `(?m)^  front:\n(?:    .*\n)*?    (enable_ipv6: true)`)
	subnets := named(t, compose, `subnet: "?([^"\s]+)`)
	var families []int
	for _, subnet := range subnets {
		families = append(families, netip.MustParsePrefix(subnet).Addr().BitLen())
	}
	if !slices.Equal(families, []int{32, 128}) {
		t.Errorf("the proxy's network is %v, want an IPv4 and an IPv6 subnet", subnets)
	}
	trusted := strings.Split(named(t, compose, `ROLLROOM_TRUSTED_PROXY: "?([^"\s]+)`)[0], ",")
	within(t, subnets, trusted, "is where the proxy connects from, but is not trusted")
}
