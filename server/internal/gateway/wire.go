package gateway

import (
	"crypto/tls"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/gateway/kernel"
)

const (
	// writeTime is how long a peer may leave a frame unread once the kernel's buffers are full.
	writeTime = 10 * time.Second
	// maxBacklogBytes bounds pongs and the like. A session's frames wait for an empty backlog.
	maxBacklogBytes = 64 << 10
)

var errBacklog = errors.New("the peer is not reading")

// wire is the connection under a socket, and under its TLS. Once it has an owner, a
// write never waits: what the kernel cannot take goes in a backlog, which a goroutine sends.
type wire struct {
	net.Conn
	owner wireOwner // nil while the HTTP server has the connection
	hasty bool      // a read does not wait; only the reader uses it

	mu      sync.Mutex
	kernel  kernel.Socket  // if it is not found, every write goes by the backlog
	poller  *kernel.Poller // that watches it, if any
	backlog []byte
	sending chan struct{} // closed when the backlog has gone, or has failed to; else nil
	failure error
}

// wireOwner is told what became of a backlog.
type wireOwner interface {
	caughtUp()
	broke(error)
}

func newWire(conn net.Conn) *wire { return &wire{Conn: conn, kernel: kernel.SocketOf(conn)} }

// wireOf returns a connection's wire, and what to read and write it through.
func wireOf(conn net.Conn) (*wire, net.Conn) {
	if secure, ok := conn.(*tls.Conn); ok {
		if w, ok := secure.NetConn().(*wire); ok {
			return w, secure
		}
	}
	w := newWire(conn)
	return w, w
}

// ListenTLS is tls.NewListener, but its sockets cost as little as plain ones do while they are quiet.
func ListenTLS(inner net.Listener, config *tls.Config) net.Listener {
	return tls.NewListener(wireListener{inner}, config)
}

type wireListener struct{ net.Listener }

func (l wireListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return newWire(conn), nil
}

// watch reports whether a poller will tell the watcher of arrivals, until Close.
func (w *wire) watch(poller *kernel.Poller, watcher kernel.Watcher) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.kernel.Found() && poller.Watch(w.kernel, watcher) == nil {
		w.poller = poller
	}
	return w.poller != nil
}

func (w *wire) Close() error {
	w.mu.Lock()
	if w.poller != nil {
		w.poller.Forget(w.kernel)
	}
	w.kernel, w.poller = kernel.Socket{}, nil
	w.mu.Unlock()
	return w.Conn.Close()
}

func (w *wire) Read(p []byte) (int, error) {
	if !w.hasty {
		return w.Conn.Read(p)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.kernel.Found() {
		return 0, net.ErrClosed
	}
	return w.kernel.ReadNow(p)
}

func (w *wire) Write(p []byte) (int, error) {
	if w.owner == nil {
		return w.Conn.Write(p)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	rest := p
	switch {
	case w.failure != nil:
		return 0, w.failure
	case len(w.backlog) > maxBacklogBytes:
		return 0, errBacklog
	case w.sending == nil && w.kernel.Found():
		rest = p[w.kernel.WriteNow(p):]
	}
	if w.backlog = append(w.backlog, rest...); len(rest) > 0 && w.sending == nil {
		w.sending = make(chan struct{})
		go w.sendBacklog()
	}
	return len(p), nil
}

func (w *wire) sendBacklog() {
	var err error
	for part := w.takeBacklog(nil); part != nil; part = w.takeBacklog(err) {
		_ = w.SetWriteDeadline(time.Now().Add(writeTime)) // on a closed connection, the write fails too
		_, err = w.Conn.Write(part)
	}
	if err != nil {
		w.owner.broke(err)
	} else {
		w.owner.caughtUp()
	}
}

// takeBacklog notes how the last part fared, and returns the next, or nil when the sending is over.
func (w *wire) takeBacklog(failure error) []byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	part := w.backlog
	if w.backlog, w.failure = nil, failure; failure == nil && len(part) > 0 {
		return part
	}
	close(w.sending)
	w.sending = nil
	return nil
}

// behind reports whether there is a backlog, of whose end the owner will be told.
func (w *wire) behind() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sending != nil
}

// flush waits until a deadline for the backlog to go, and reports whether all that was written has.
func (w *wire) flush(deadline time.Time) bool {
	w.mu.Lock()
	sending := w.sending
	w.mu.Unlock()
	if sending != nil {
		select {
		case <-sending:
		case <-time.After(time.Until(deadline)):
			return false
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.failure == nil
}
