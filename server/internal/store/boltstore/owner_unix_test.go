//go:build unix

package boltstore

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Only root can give a file away. For any other user, the service is that user.
func TestARestoredFileBelongsToTheFoldersOwner(t *testing.T) {
	service, state := os.Geteuid(), t.TempDir()
	if service == 0 {
		service = 61234
	}
	must(t, os.Chown(state, service, -1))
	linked := filepath.Join(t.TempDir(), "rollroom") // as systemd links a dynamic user's folder
	must(t, os.Symlink(state, linked))
	restore := func(dir string) {
		t.Helper()
		_, err := Fill(dir, func(store.Store) error { return nil })
		must(t, err)
		for _, path := range []string{dir, filepath.Join(dir, FileName)} {
			var info syscall.Stat_t
			if must(t, syscall.Stat(path, &info)); int(info.Uid) != service {
				t.Errorf("%s belongs to user %d, want %d", path, info.Uid, service)
			}
		}
	}
	restore(linked)
	must(t, os.Truncate(filepath.Join(state, FileName), 0))
	restore(linked)
	restore(filepath.Join(state, "new", "folder"))
}
