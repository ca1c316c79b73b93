//go:build unix

package boltstore

import (
	"os"
	"syscall"
)

// inheritOwner gives what root has made to the owner of the first of models that
// is not root's, so that the service whose folder it lies in can open it.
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
