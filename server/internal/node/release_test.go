package node_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/archive"
	"github.com/rollroom/rollroom/server/internal/backup"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/servertest"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/storetest"
)

// Each release leaves a data file and a backup in testdata. They were made on
// the fake clock, so nothing in them expires.

var release = flag.String("release", "", "a folder to fill with this release's stored data")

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

func TestWhatReleasesStoredStillOpens(t *testing.T) {
	if *release != "" {
		synctest.Test(t, storeRelease)
	}
	folders, _ := filepath.Glob("testdata/release-*")
	equal(t, "there are some", len(folders) > 0, true)
	for _, folder := range folders {
		synctest.Test(t, func(t *testing.T) {
			unzipped, err := gzip.NewReader(bytes.NewReader(read(t, folder, boltstore.FileName+".gz")))
			fine(t, err)
			file, _ := io.ReadAll(unzipped)
			data := t.TempDir()
			fine(t, os.WriteFile(filepath.Join(data, boltstore.FileName), file, 0o600))
			checkRelease(t, folder, openFile(t, data))
		})
		synctest.Test(t, func(t *testing.T) {
			restored := &storetest.Memory{}
			_, err := backup.Restore(t.Context(), restored, bytes.NewReader(read(t, folder, "backup.gz")), false)
			fine(t, err)
			checkRelease(t, folder, restored)
		})
	}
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
	for id, record := range want.Records {
		got, err := archive.Load(t.Context(), data, id)
		if err != nil {
			got, err = s.Node.Shelf.Get(t.Context(), id)
		}
		fine(t, err)
		before, _ := json.Marshal(record)
		now, _ := json.Marshal(got)
		equal(t, "a record", string(now), string(before))
	}
}

// storeRelease plays a rated game, reviews and imports it, and leaves a timed game and a fairy one unfinished.
func storeRelease(t *testing.T) {
	folder := t.TempDir()
	data := openFile(t, folder)
	s := servertest.Start(t, data, node.Limits{})
	named := func(name string) *tv {
		device := s.TV()
		device.Configure(&pb.Configure{Name: &name})
		return device
	}
	ann, bob, cy, di := named("Ann"), named("Bob"), named("Cy"), named("Dī")
	playQuietly(quickMatch(t, ann, bob))
	resign(bob)
	wait(time.Second)
	game := ann.Table().GetGame()
	record, err := archive.Load(t.Context(), data, game)
	fine(t, err)
	imported, err := s.Node.Shelf.Put(t.Context(), record, "")
	fine(t, err)
	ann.Send(&pb.Input{Kind: &pb.Input_Review{Review: &pb.Review{Game: game}}})
	ann.Press(right)
	wait(5 * time.Second)

	bob.Create(&pb.Create{Mode: online, Doubling: true, TimeControl: &pb.TimeControl{InitialSeconds: 600}, Dfen: "r3k3/7p/8/8/8/8/P7/4K2R w Kq - 0 1 PRK"})
	cy.Join(bob.Table().GetCode())
	bob.Move("e1g1")
	di.Create(&pb.Create{Mode: hotSeat, Variant: "menagerie", Dfen: lionsMeal})
	click(di, "d4 d5 e5")

	kept := contents{Records: map[string]*archive.Game{game: record, imported: record}, Devices: []keptDevice{
		{ann.Token(), "Ann", ann.Table().GetPosition(), []string{"home.more", "more.trainer", "trainer.resume"}},
		{cy.Token(), "Cy", cy.Table().GetPosition(), nil},
		{di.Token(), "Dī", di.Table().GetPosition(), []string{"home.resume"}},
	}}
	s.Crash()
	var copied, zipped bytes.Buffer
	_, err = backup.Write(t.Context(), data, &copied)
	fine(t, err)
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(read(t, folder, boltstore.FileName))
	fine(t, zipper.Close())
	listed, _ := json.Marshal(kept)
	fine(t, os.Mkdir(*release, 0o700))
	for name, content := range map[string][]byte{"contents.json": listed, "backup.gz": copied.Bytes(), boltstore.FileName + ".gz": zipped.Bytes()} {
		fine(t, os.WriteFile(filepath.Join(*release, name), content, 0o600))
	}
}
