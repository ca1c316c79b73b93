package stores

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rollroom/rollroom/server/internal/store"
)

// socketName is where, in its data folder, a server offers dumps of its file.
// Whoever connects is sent one, as a stream of gob messages.
const socketName = "rollroom.sock"

// A message holds an item, or ends a dump and says whether it is complete.
type message struct {
	Item    *store.Item
	Failure string
}

// atSocket passes use an address for a socket in a folder. An address holds only about
// 100 bytes, so on Linux it leads through the open folder, however deep that is.
func atSocket[T any](dir, name string, use func(address string) (T, error)) (none T, _ error) {
	folder, err := os.Open(dir)
	if err != nil {
		return none, err
	}
	defer folder.Close()
	if runtime.GOOS == "linux" {
		dir = fmt.Sprintf("/proc/self/fd/%d", folder.Fd())
	}
	return use(filepath.Join(dir, name))
}

// Listen makes a socket in a data folder, for its owner alone, in place of any that
// a killed server left. The caller holds the store's file.
func Listen(dir, name string) (net.Listener, error) {
	path := filepath.Join(dir, name)
	os.Remove(path)
	listener, err := atSocket(dir, name, func(address string) (*net.UnixListener, error) {
		return net.ListenUnix("unix", &net.UnixAddr{Name: address})
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // the address led through a folder that is closed by then
	if err := os.Chmod(path, 0o600); err != nil {
		listener.Close()
		return nil, err
	}
	return removing{listener, path}, nil
}

// removing is a listener that takes its socket away when it closes.
type removing struct {
	net.Listener
	path string
}

func (r removing) Close() error {
	err := r.Listener.Close()
	if err == nil { // else it was closed before, and the path may be another server's by now
		os.Remove(r.path)
	}
	return err
}

// Connect reaches a socket that Listen made.
func Connect(ctx context.Context, dir, name string) (net.Conn, error) {
	return atSocket(dir, name, func(address string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", address)
	})
}
