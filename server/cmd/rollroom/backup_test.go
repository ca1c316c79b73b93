package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestABackupReplacesOnlyABackup(t *testing.T) {
	from, file := storeFlags{Data: t.TempDir()}, filepath.Join(t.TempDir(), "backup.gz")
	device, stop := serveOn(t, from, "")
	startGame(t, device)
	stop()
	expect(t, &backupCommand{storeFlags: from, File: filepath.Join(from.Data, boltstore.FileName)}, "is not a backup")
	expect(t, &backupCommand{storeFlags: from, File: from.Data}, "is not a backup")

	var piped bytes.Buffer
	must(t, (&backupCommand{storeFlags: from, File: "-"}).Run(t.Context(), streams{out: &piped, err: io.Discard}))
	must(t, os.WriteFile(file, piped.Bytes(), 0o600))
	expect(t, &restoreCommand{storeFlags: storeFlags{Data: t.TempDir()}, File: file}, "Restored 1 rooms")
	expect(t, &backupCommand{storeFlags: from, File: file}, "Saved 1 rooms")
}

// backedUp returns a stopped store with one game, and its backup.
func backedUp(t *testing.T, in storeFlags) (file string) {
	file = filepath.Join(t.TempDir(), "backup.gz")
	device, stop := serveOn(t, in, "")
	startGame(t, device)
	stop()
	expect(t, &backupCommand{storeFlags: in, File: file}, "Saved 1 rooms")
	return file
}

func holds(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s has changed (%v)", path, err)
	}
}

func TestEveryCommandRefusesADamagedFileUntilItIsRestored(t *testing.T) {
	in := storeFlags{Data: t.TempDir()}
	file, path := backedUp(t, in), filepath.Join(in.Data, boltstore.FileName)
	good, errBackup := os.ReadFile(file)
	whole, errStore := os.ReadFile(path)
	must(t, errors.Join(errBackup, errStore))
	cutBackup := filepath.Join(t.TempDir(), "cut.gz")
	must(t, os.WriteFile(cutBackup, good[:len(good)-1], 0o600))
	var serve serveCommand
	_, err := kong.Must(&serve).Parse([]string{"--listen=127.0.0.1:0", "--data", in.Data})
	must(t, err)

	headers := 2 * os.Getpagesize()
	for _, damaged := range [][]byte{nil, whole[:100], whole[:len(whole)/2], slices.Concat(whole[:headers], make([]byte, len(whole)-headers))} {
		must(t, os.WriteFile(path, damaged, 0o600))
		for _, c := range []command{&serve, &backupCommand{storeFlags: in, File: file}, &roomShowCommand{roomFlags{storeFlags: in, Game: "123456"}}, &roomEndCommand{roomFlags{storeFlags: in, Game: "123456"}}} {
			expect(t, c, "rollroom restore --data")
		}
		holds(t, file, good)
		expect(t, &restoreCommand{storeFlags: in, File: cutBackup}, "cut short")
		holds(t, path, damaged)

		said := expect(t, &restoreCommand{storeFlags: in, File: file}, "Restored 1 rooms")
		holds(t, regexp.MustCompile(`aside as (.*)\.\n`).FindStringSubmatch(said)[1], damaged)
		expect(t, &backupCommand{storeFlags: in, File: file + ".new"}, "Saved 1 rooms")
	}
}

func TestAnEmptiedStoreDoesNotReplaceItsBackup(t *testing.T) {
	file := backedUp(t, storeFlags{Data: t.TempDir()})
	good, err := os.ReadFile(file)
	must(t, err)
	for _, emptied := range []storeFlags{{Data: t.TempDir()}, {Redis: storetest.Redis(t)}} {
		serveOn(t, emptied, "")
		expect(t, &backupCommand{storeFlags: emptied, File: file}, "the store has no rooms")
		holds(t, file, good)
		expect(t, &backupCommand{storeFlags: emptied, File: file + ".new"}, "Saved 0 rooms")
	}
}

func TestABackupIsMadeWhileAGameIsPlayed(t *testing.T) {
	from, to, file := storeFlags{Data: t.TempDir()}, storeFlags{Data: t.TempDir()}, filepath.Join(t.TempDir(), "backup.gz")
	if runtime.GOOS == "linux" {
		from.Data = filepath.Join(from.Data, strings.Repeat("longer than a socket's address ", 5))
	}
	device, _ := serveOn(t, from, "")
	game := startGame(t, device)
	expect(t, &backupCommand{storeFlags: from, File: file}, "Saved 1 rooms")
	must(t, device.Play(t.Context(), "d5d6"))

	expect(t, &restoreCommand{storeFlags: to, File: file}, "Restored 1 rooms")
	restored, _ := serveOn(t, to, device.Token())
	must(t, restored.Watch(t.Context(), game.GetCode()))
	if got := restored.View().GetTable().GetPosition(); got != game.GetPosition() {
		t.Errorf("the restored game is at %s, want %s", got, game.GetPosition())
	}
}
