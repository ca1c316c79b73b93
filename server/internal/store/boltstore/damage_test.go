package boltstore

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// stocked returns a store with every kind of page: branches, small buckets inside
// leaves, overflows and free ones.
func stocked(t testing.TB, dir string) *Store {
	s := open(t, dir)
	s.db.NoSync = true
	for i := range 24 {
		name, entries := strconv.Itoa(i), slices.Repeat(storetest.Entries("an event of a game"), 1+i%3*i*3)
		must(t, s.Create(t.Context(), name, 1, entries, time.Hour))
		must(t, s.Append(t.Context(), name, 1, len(entries), storetest.Entries("one more"), time.Hour))
		must(t, s.Swap(t.Context(), name, nil, bytes.Repeat([]byte(name), 1+i/23*7000), 0))
		must(t, s.Rank(t.Context(), "ratings", strings.Repeat(name, 60), float64(i), 100))
	}
	return s
}

func contents(t *testing.T, s *Store) map[string]store.Item {
	t.Helper()
	return contentsWhile(t, s, func() {})
}

func contentsWhile(t *testing.T, s *Store, between func()) map[string]store.Item {
	t.Helper()
	items := map[string]store.Item{}
	must(t, s.Dump(t.Context(), func(item store.Item) error {
		name := string(item.Kind) + " " + item.Name
		if _, twice := items[name]; twice {
			t.Errorf("%s came twice", name)
		}
		items[name] = item
		between()
		return nil
	}))
	return items
}

func isDamage(err error) bool {
	_, damaged := errors.AsType[*DamageError](err)
	return damaged && strings.Contains(err.Error(), "rollroom restore")
}

// A file may also open, when only unused bytes were hit, but then it must hold everything.
func TestADamagedFileIsRefusedOrWhole(t *testing.T) {
	dir := t.TempDir()
	path, s := filepath.Join(dir, FileName), stocked(t, dir)
	want, pageSize := contents(t, s), s.db.Info().PageSize
	var used int
	must(t, s.db.View(func(tx *bolt.Tx) error { used = int(tx.Size()); return nil }))
	must(t, s.Close())
	whole, err := os.ReadFile(path)
	must(t, err)

	refused := func(name string, damaged []byte) bool {
		must(t, os.WriteFile(path, damaged, 0o600))
		s, err := Open(dir)
		if err == nil {
			if !reflect.DeepEqual(contents(t, s), want) {
				t.Errorf("%s: the file opens with other contents", name)
			}
			must(t, s.Close())
			return false
		}
		if left, _ := os.ReadFile(path); !isDamage(err) || !bytes.Equal(left, damaged) {
			t.Errorf("%s: got %v, want the way back and the file left as it was", name, err)
		}
		return true
	}
	if refused("no damage", whole) {
		t.Fatal("a sound file is refused")
	}
	random := rand.NewChaCha8([32]byte{})
	for at := 0; at < used; at += pageSize {
		for _, size := range []int{at, at + 1, at + pageSize - 1} {
			if name := fmt.Sprint("cut to ", size); !refused(name, whole[:size]) {
				t.Errorf("%s: the file opens", name)
			}
		}
		for how, harm := range []func(page []byte){
			func(page []byte) { clear(page) },
			func(page []byte) { clear(page[pageHeaderSize:]) },
			func(page []byte) { clear(page[512:1024]) },
			func(page []byte) { clear(page[10:12]) },
			func(page []byte) { copy(page[10:], "\xff\xff") },
			func(page []byte) { copy(page[12:], "\xff\xff\xff\xff") },
			func(page []byte) { copy(page, whole[(at+pageSize)%used:]) },
			func(page []byte) { _, _ = random.Read(page) },
			func(page []byte) { _, _ = random.Read(page[pageHeaderSize:]) },
			func(page []byte) { _, _ = random.Read(page[pageSize/2:]) },
			func(page []byte) { page[at/pageSize%64] ^= 0x10 },
		} {
			damaged := bytes.Clone(whole)
			harm(damaged[at : at+pageSize])
			refused(fmt.Sprintf("harm %d to page %d", how, at/pageSize), damaged)
		}
	}
}

func TestAFileThatWasOnlyUsedIsNeverCalledDamaged(t *testing.T) {
	ctx, dir, random := t.Context(), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	for range 10 {
		s := open(t, dir)
		s.db.NoSync = true
		for range 400 {
			name, content := strconv.Itoa(random.IntN(200)), make([]byte, random.IntN(1<<random.IntN(14)))
			keep := []time.Duration{0, time.Hour, -time.Hour}[random.IntN(3)]
			if log, err := s.Read(ctx, name); err == nil {
				must(t, s.Append(ctx, name, 1, len(log), [][]byte{content, nil}, keep))
			} else {
				must(t, s.Create(ctx, name, 1, nil, keep))
			}
			must(t, store.Update(ctx, s, name, keep, func([]byte) ([]byte, error) { return [][]byte{content, nil}[random.IntN(2)], nil }))
			must(t, s.Rank(ctx, name[:1], name, random.NormFloat64(), random.IntN(200)))
		}
		s.sweep(ctx)
		must(t, s.Close())
	}
	open(t, dir)
}

func TestALogWithNoChecksumGainsOneAtItsNextWrite(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(t, s.Create(t.Context(), "room", 1, storetest.Entries("first move"), 0))
	must(t, s.db.Update(func(tx *bolt.Tx) error {
		key, _ := tx.Bucket(deadlinesBucket).Cursor().First()
		return tx.Bucket(deadlinesBucket).Put(bytes.Clone(key), nil)
	}))
	must(t, s.Close())
	s = open(t, dir)
	must(t, s.Append(t.Context(), "room", 1, 1, storetest.Entries("second move"), 0))
	must(t, s.Close())
	must(t, open(t, dir).Close())

	file, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, FileName), bytes.ReplaceAll(file, []byte("first"), []byte("worst")), 0o600))
	wantRefusal(t, dir, `the room "room" is not as it was written`)
}

func TestDamageToAnOpenFileFailsEveryCall(t *testing.T) {
	for _, pages := range []int{0, 2} {
		dir := t.TempDir()
		s, err := Open(dir)
		must(t, err)
		must(t, os.Truncate(filepath.Join(dir, FileName), int64(pages*s.db.Info().PageSize)))
		errWrite := s.Swap(t.Context(), "key", nil, []byte("value"), 0)
		_, errRead := s.Get(t.Context(), "key")
		for i, err := range []error{errWrite, errRead, s.Ping(t.Context()), s.Dump(t.Context(), nil), s.Close()} {
			if !isDamage(err) {
				t.Errorf("cut to %d pages, call %d gives %v", pages, i, err)
			}
		}
	}
}

func TestACrashDuringCreationIsNotDamage(t *testing.T) {
	drafted, blank := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(drafted, draftPrefix+"1"), nil, 0o600))
	db, err := bolt.Open(filepath.Join(blank, FileName), 0o600, nil)
	must(t, err)
	must(t, db.Close())
	for _, dir := range []string{drafted, blank} {
		must(t, open(t, dir).Create(t.Context(), "room", 1, nil, 0))
		if files, _ := os.ReadDir(dir); len(files) != 1 {
			t.Errorf("the folder holds %v", files)
		}
	}
}

func TestAFillThatFailsLeavesTheFolderAsItWas(t *testing.T) {
	fresh, damaged, errFull := t.TempDir(), t.TempDir(), errors.New("full")
	must(t, os.WriteFile(filepath.Join(damaged, FileName), nil, 0o600))
	for dir, want := range map[string]int{fresh: 0, damaged: 1} {
		_, err := Fill(dir, func(store.Store) error {
			if info, err := os.Stat(filepath.Join(dir, FileName)); err == nil && info.Size() > 0 {
				t.Error("a server could open the unfinished file")
			}
			return errFull
		})
		if files, _ := os.ReadDir(dir); !errors.Is(err, errFull) || len(files) != want {
			t.Errorf("got %v, and the folder holds %v", err, files)
		}
	}
	wantRefusal(t, damaged, "it is empty")
}

func BenchmarkOpen(b *testing.B) {
	dir := b.TempDir()
	s := open(b, dir)
	s.db.NoSync = true
	for i := range 10_000 {
		must(b, s.Create(b.Context(), strconv.Itoa(i), 1, slices.Repeat([][]byte{make([]byte, 32)}, 150), time.Hour))
	}
	must(b, s.db.View(func(tx *bolt.Tx) error { b.SetBytes(tx.Size()); return nil }))
	must(b, s.Close())
	for b.Loop() {
		must(b, open(b, dir).Close())
	}
}
