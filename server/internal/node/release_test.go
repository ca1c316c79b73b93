package node_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/backup"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// contents says what a release's data holds.
type contents struct {
	Devices []keptDevice
	Records map[string]*archive.Game
}

type keptDevice struct {
	Token, Name, Position string
	Path                  []string // the rows that lead to its game
}

func fine(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openFile(t *testing.T, folder string) store.Store {
	s, err := boltstore.Open(folder)
	fine(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func read(t *testing.T, path ...string) []byte {
	content, err := os.ReadFile(filepath.Join(path...))
	fine(t, err)
	return content
}

// unzipInto writes a fixture's content, less its ".gz", into a new folder.
func unzipInto(t *testing.T, fixtures, name string) (folder string) {
	unzipped, err := gzip.NewReader(bytes.NewReader(read(t, fixtures, name+".gz")))
	fine(t, err)
	content, err := io.ReadAll(unzipped)
	fine(t, err)
	folder = t.TempDir()
	fine(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	return folder
}

func restoreBackup(t *testing.T, fixtures string) store.Store {
	restored := openFile(t, t.TempDir())
	_, err := backup.Restore(t.Context(), restored, bytes.NewReader(read(t, fixtures, "backup.gz")), false)
	fine(t, err)
	return restored
}

// These two fixtures were made on the fake clock, so nothing in them expires.
func TestWhatReleasesStoredStillOpens(t *testing.T) {
	const folder = "testdata/release-1"
	synctest.Test(t, func(t *testing.T) { checkRelease(t, folder, openFile(t, unzipInto(t, folder, boltstore.FileName))) })
	synctest.Test(t, func(t *testing.T) { checkRelease(t, folder, restoreBackup(t, folder)) })
}

func checkRelease(t *testing.T, folder string, data store.Store) {
	var want contents
	fine(t, json.Unmarshal(read(t, folder, "contents.json"), &want))
	s := servertest.Start(t, data, node.Limits{})
	for _, kept := range want.Devices {
		device := s.Connect(&pb.Hello{Token: kept.Token})
		if len(kept.Path) > 0 {
			device.Expect("home", kept.Name)
			device.Choose(kept.Path...)
		}
		equal(t, kept.Name+"'s position", device.Table().GetPosition(), kept.Position)
	}
	checkRecords(t, s, want.Records)
}

func checkRecords(t *testing.T, s *server, records map[string]*archive.Game) {
	for id, record := range records {
		got, err := archive.Load(t.Context(), s.Store, nil, id)
		if err != nil {
			got, err = s.Node.Imports.Get(t.Context(), id)
		}
		fine(t, err)
		before, _ := json.Marshal(record)
		now, _ := json.Marshal(got)
		equal(t, "a record", string(now), string(before))
	}
}
