package stores

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// largeValues are more than a socket can buffer, so a dump that is not read stalls.
const largeValues = 8

func serving(t *testing.T, dir string) store.Store {
	s, _, err := Open(t.Context(), dir, "", zap.NewNop())
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	for i := range largeValues {
		must(t, s.Swap(t.Context(), strconv.Itoa(i), nil, make([]byte, 256<<10), 0))
	}
	return s
}

func dial(t *testing.T, dir string) Remote {
	remote, err := Dial(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { remote.Close() })
	return remote
}

func TestOnlyItsOwnerReadsARunningStore(t *testing.T) {
	dir := t.TempDir()
	socket := filepath.Join(dir, socketName)
	must(t, os.WriteFile(socket, nil, 0o600)) // as a killed server leaves one
	s, count := serving(t, dir), 0
	must(t, dial(t, dir).Dump(t.Context(), func(store.Item) error { count++; return nil }))
	info, err := os.Stat(socket)
	must(t, err)
	if count != largeValues || info.Mode().Perm() != 0o600 {
		t.Errorf("read %d items through a socket of mode %v", count, info.Mode())
	}
	must(t, s.Close())
	if _, err := os.Stat(socket); err == nil {
		t.Error("the socket outlives the server")
	}
}

func TestADumpFailsIfTheServerStopsHalfWay(t *testing.T) {
	dir := t.TempDir()
	stop := sync.OnceValue(serving(t, dir).Close)
	if err := dial(t, dir).Dump(t.Context(), func(store.Item) error { return stop() }); err == nil || !strings.Contains(err.Error(), "the server stopped") {
		t.Errorf("got %v", err)
	}
}

func TestStalledDumpsAreLimitedAndHoldUpNoWrite(t *testing.T) {
	dir := t.TempDir()
	s := serving(t, dir)
	for range maxDumps {
		dial(t, dir)
	}
	if err := dial(t, dir).Dump(t.Context(), func(store.Item) error { return nil }); err == nil || !strings.Contains(err.Error(), "other backups") {
		t.Errorf("one dump too many gives %v", err)
	}
	must(t, s.Swap(t.Context(), "enough to grow the file", nil, make([]byte, 8<<20), 0))
}
