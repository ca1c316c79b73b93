package main

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

const runbook = "docs/operations.md"

// named returns the first group of each match in a file or folder of the repository.
func named(t *testing.T, path, pattern string) (names []string) {
	t.Helper()
	must(t, filepath.WalkDir(filepath.Join("../../..", path), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(file)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
		return err
	}))
	if len(names) == 0 {
		t.Fatalf("nothing in %s matches %s", path, pattern)
	}
	return names
}

func within(t *testing.T, names, known []string, complaint string) {
	t.Helper()
	for _, name := range names {
		if !slices.Contains(known, name) {
			t.Errorf("%s %s", name, complaint)
		}
	}
}

func TestDeploymentsUseRealSettings(t *testing.T) {
	var flags, variables []string
	for _, flag := range kong.Must(&serveCommand{}, kong.DefaultEnvars("ROLLROOM")).Model.Flags {
		flags, variables = append(flags, flag.Name), append(variables, flag.Envs...)
	}
	const flag, variable = `--([a-z][a-z-]*)`, `(ROLLROOM_\w+)`
	within(t, flags, append(named(t, runbook, flag), "help"), "is missing from the runbook")
	within(t, named(t, runbook, variable), variables, "is in the runbook, but is not a setting")
	within(t, named(t, "deploy", variable), variables, "is not a setting")

	ofOtherPrograms := []string{"from", "chown", "from-literal", "appendonly", "appendfsync", "maxmemory", "maxmemory-policy"}
	within(t, named(t, "deploy", flag), append(flags, ofOtherPrograms...), "is not a flag")
}

func TestMonitoringUsesRealMetrics(t *testing.T) {
	page := httptest.NewRecorder()
	metrics.New().Handler(func() bool { return true }).ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	served := regexp.MustCompile(`(?m)^\w+`).FindAllString(page.Body.String(), -1)
	within(t, named(t, "deploy/monitoring", `\b((?:rollroom|process|go)_\w+)`), served, "is not a metric")

	for _, reason := range named(t, "deploy/monitoring", `reason="(\w+)"`) {
		if pb.Reason_value["REASON_"+strings.ToUpper(reason)] == 0 {
			t.Errorf("%s is not a reason", reason)
		}
	}
	var codes []string
	for code := range pb.CloseCode_name {
		codes = append(codes, strconv.Itoa(int(code)))
	}
	within(t, named(t, "deploy/monitoring", `code="(\w+)"`), codes, "is not a close code")
	within(t, named(t, "deploy/monitoring/alerts.yaml", `alert: (\w+)`), named(t, runbook, "`(Rollroom\\w+)`"), "is missing from the runbook")
}
