package boltstore

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func wantRefusal(t *testing.T, dir, reason string) {
	t.Helper()
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), reason) || !strings.Contains(err.Error(), dir) {
		t.Fatalf("Open: %v, want the path and %q", err, reason)
	}
}

func TestContract(t *testing.T) {
	storetest.Contract(t, func(t *testing.T, check storetest.Check) {
		synctest.Test(t, func(t *testing.T) {
			check(t, storetest.Subject{Store: open(t, t.TempDir()), Age: time.Sleep})
		})
	})
}

// A copy taken while the store is open is what a killed server leaves behind.
func TestAWriteIsInTheFileWhenItReturns(t *testing.T) {
	dir, copyDir := filepath.Join(t.TempDir(), "new", "folder"), t.TempDir()
	must(t, open(t, dir).Create(t.Context(), "room", 1, storetest.Entries("a"), time.Hour))
	must(t, os.CopyFS(copyDir, os.DirFS(dir)))
	storetest.WantLog(t, open(t, copyDir), "room", "a")
}

func TestOpenRefusesAFileInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		open(t, dir)
		wantRefusal(t, dir, "another server is using")
	})
}

func TestOpenRefusesOtherFormats(t *testing.T) {
	for reason, alter := range map[string]func(*bolt.Tx) error{
		"it has format 2":          func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(versionKey, []byte("2")) },
		"not a Rollroom data file": func(tx *bolt.Tx) error { return tx.DeleteBucket(metaBucket) },
	} {
		dir := t.TempDir()
		s := open(t, dir)
		must(t, s.db.Update(alter))
		must(t, s.Close())
		wantRefusal(t, dir, reason)
	}
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, FileName), []byte("shopping list"), 0o600))
	wantRefusal(t, dir, "invalid database")
}

func TestExpiredDataIsHiddenAtOnceAndThenSwept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), open(t, t.TempDir())
		wantStored := func(want int) {
			t.Helper()
			stored := 0
			must(t, s.db.View(func(tx *bolt.Tx) error {
				for _, name := range [][]byte{roomsBucket, valuesBucket, deadlinesBucket} {
					must(t, tx.Bucket(name).ForEach(func(_, _ []byte) error { stored++; return nil }))
				}
				return nil
			}))
			if stored != want {
				t.Fatalf("the file holds %d keys, want %d", stored, want)
			}
		}
		for i := range sweepBatch {
			must(t, s.Create(ctx, strconv.Itoa(i), 1, storetest.Entries("old"), time.Second))
			must(t, s.Swap(ctx, strconv.Itoa(i), nil, []byte("old"), time.Second))
		}
		time.Sleep(time.Second)
		_, roomErr := s.Read(ctx, "0")
		_, valueErr := s.Get(ctx, "0")
		if !errors.Is(roomErr, store.ErrNotFound) || !errors.Is(valueErr, store.ErrNotFound) {
			t.Fatalf("expired data gave %v and %v", roomErr, valueErr)
		}
		must(t, s.Create(ctx, "0", 2, storetest.Entries("new"), time.Hour))
		wantStored(4 * sweepBatch)

		time.Sleep(sweepInterval)
		wantStored(2)
		storetest.WantLog(t, s, "0", "new")
	})
}

// together runs writes that all arrive during another commit, and returns their answers.
func together(t *testing.T, s *Store, writes ...func(*bolt.Tx) error) []error {
	release := make(chan struct{})
	go func() { _ = s.update(t.Context(), func(*bolt.Tx) error { <-release; return nil }) }()
	synctest.Wait()
	answers := make([]error, len(writes))
	for i, apply := range writes {
		go func() { answers[i] = s.update(t.Context(), apply) }()
	}
	synctest.Wait()
	close(release)
	synctest.Wait()
	return answers
}

func TestWaitingWritesShareOneCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		commits := map[int]int{}
		note := func(tx *bolt.Tx) error { commits[tx.ID()]++; return nil }
		refuse := func(*bolt.Tx) error { return store.ErrFenced }
		answers := together(t, open(t, t.TempDir()), note, note, refuse, note)
		if len(commits) != 1 || answers[0] != nil || !errors.Is(answers[2], store.ErrFenced) {
			t.Fatalf("writes by commit: %v; answers: %v", commits, answers)
		}
	})
}

func TestAFailedWriteIsUndoneAndSparesItsGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, errBroken := open(t, t.TempDir()), errors.New("broken")
		put := func(key string, answer error) func(*bolt.Tx) error {
			return func(tx *bolt.Tx) error {
				return errors.Join(tx.Bucket(metaBucket).Put([]byte(key), []byte("x")), answer)
			}
		}
		answers := together(t, s, put("good", nil), put("bad", errBroken))
		must(t, answers[0])
		must(t, s.db.View(func(tx *bolt.Tx) error {
			meta := tx.Bucket(metaBucket)
			if good, bad := meta.Get([]byte("good")), meta.Get([]byte("bad")); good == nil || bad != nil || !errors.Is(answers[1], errBroken) {
				t.Errorf("good = %q, bad = %q, answers: %v", good, bad, answers)
			}
			return nil
		}))
	})
}

func BenchmarkAppend(b *testing.B) {
	for _, perCore := range []int{1, 64} {
		b.Run(strconv.Itoa(perCore)+" rooms a core", func(b *testing.B) {
			s, entries := open(b, b.TempDir()), [][]byte{make([]byte, 32)}
			var rooms atomic.Int32
			b.SetParallelism(perCore)
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				room := strconv.Itoa(int(rooms.Add(1)))
				err := s.Create(b.Context(), room, 1, nil, time.Hour)
				for position := 0; err == nil && pb.Next(); position++ {
					err = s.Append(b.Context(), room, 1, position, entries, time.Hour)
				}
				if err != nil {
					b.Error(err)
				}
			})
		})
	}
}
