package kernel

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Socket is the kernel's end of a connection. It is safe for concurrent use, also with the connection's Close.
type Socket struct{ raw syscall.RawConn }

// SocketOf returns nil for anything but a TCP connection.
func SocketOf(conn net.Conn) *Socket {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	return &Socket{raw}
}

// ReadNow reads what has arrived, or returns ErrEmpty.
func (s *Socket) ReadNow(p []byte) (int, error) {
	switch n, err := s.transfer(unix.SYS_RECVFROM, p); {
	case err == unix.EAGAIN: //nolint:errorlint // it is never wrapped
		return 0, ErrEmpty
	case err != nil:
		return 0, os.NewSyscallError("read", err)
	case n == 0:
		return 0, io.EOF
	default:
		return n, nil
	}
}

// WriteNow returns how much of p the kernel has taken. An error is left for an ordinary write to meet.
func (s *Socket) WriteNow(p []byte) int {
	n, _ := s.transfer(unix.SYS_SENDTO, p)
	return n
}

// call is one system call. Calls are reused, as a closure for each would be allocated.
type call struct {
	number uintptr
	bytes  []byte
	moved  uintptr
	errno  unix.Errno
	on     func(fd uintptr)
}

var calls = sync.Pool{New: func() any {
	c := new(call)
	c.on = c.run
	return c
}}

// run does not tell Go's scheduler, since the call cannot block. Telling it would
// wake its monitor thread, which costs a lightly loaded server more than the call.
func (c *call) run(fd uintptr) {
	start := unsafe.Pointer(unsafe.SliceData(c.bytes))
	c.moved, _, c.errno = unix.RawSyscall6(c.number, fd, uintptr(start), uintptr(len(c.bytes)), unix.MSG_NOSIGNAL, 0, 0)
}

func (s *Socket) transfer(number uintptr, p []byte) (int, error) {
	c := calls.Get().(*call)
	defer calls.Put(c)
	c.number, c.bytes = number, p
	err := s.raw.Control(c.on)
	if c.bytes = nil; err != nil {
		return 0, err
	}
	if c.errno != 0 {
		return 0, c.errno
	}
	return int(c.moved), nil
}
