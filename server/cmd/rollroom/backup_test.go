package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/rollroom/rollroom/server/internal/store/boltstore"
)

func TestABackupReplacesOnlyABackup(t *testing.T) {
	from, file := storeFlags{Data: t.TempDir()}, filepath.Join(t.TempDir(), "backup.gz")
	device, stop := serveOn(t, from, "")
	startGame(t, device)
	stop()
	expect(t, &backupCommand{from, filepath.Join(from.Data, boltstore.FileName)}, "is not a backup")
	expect(t, &backupCommand{from, from.Data}, "is not a backup")

	var piped bytes.Buffer
	must(t, (&backupCommand{from, "-"}).Run(t.Context(), streams{out: &piped, err: io.Discard}))
	must(t, os.WriteFile(file, piped.Bytes(), 0o600))
	expect(t, &restoreCommand{storeFlags: storeFlags{Data: t.TempDir()}, File: file}, "Restored 1 rooms")
	expect(t, &backupCommand{from, file}, "Saved 1 rooms")
}
