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
