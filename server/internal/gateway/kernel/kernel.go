// Package kernel reads, writes and watches TCP sockets without waiting on them,
// so that a quiet one needs no goroutine. It works on Linux. Elsewhere
// [SocketOf] finds no socket, and the caller uses the connection as usual.
package kernel

import "os"

// ErrEmpty says that a socket has nothing to read just now. It is a time-out, which TLS survives.
var ErrEmpty = os.ErrDeadlineExceeded

// Watcher is told when a socket may have something to read.
type Watcher interface {
	// Readable may block, and may be called again meanwhile. It is not repeated
	// for what it leaves unread, so it must read until ErrEmpty.
	Readable()
}

// Socket is the kernel's end of a connection. Nobody may use it once that is
// closed, or while it is closing, as its number then goes to another.
type Socket struct {
	fd    int32
	found bool
}

// Found reports whether the socket may be used at all.
func (s Socket) Found() bool { return s.found }
