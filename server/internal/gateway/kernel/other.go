//go:build !linux

package kernel

import (
	"errors"
	"net"
)

// SocketOf finds none on this system.
func SocketOf(net.Conn) Socket { return Socket{} }

// ReadNow is not supported.
func (Socket) ReadNow([]byte) (int, error) { return 0, errors.ErrUnsupported }

// WriteNow writes nothing.
func (Socket) WriteNow([]byte) int { return 0 }

// Poller watches nothing on this system.
type Poller struct{}

// Watch is not supported.
func (*Poller) Watch(Socket, Watcher) error { return errors.ErrUnsupported }

// Forget does nothing.
func (*Poller) Forget(Socket) {}
