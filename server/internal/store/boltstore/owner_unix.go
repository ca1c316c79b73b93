//go:build unix

package boltstore

import (
	"os"
	"syscall"
)

// inheritOwner lets a service open a file that root has made in its folder. The
// file goes to the owner of the first of models that root does not own.
func inheritOwner(chown func(user, group int) error, models ...string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	for _, model := range models {
		var info syscall.Stat_t
		if syscall.Stat(model, &info) == nil && info.Uid != 0 {
			return chown(int(info.Uid), int(info.Gid))
		}
	}
	return nil
}
