package kernel

import (
	"io"
	"net"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// SocketOf finds a socket only for a TCP connection.
func SocketOf(conn net.Conn) (s Socket) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { s = Socket{fd: int32(fd), found: true} })
		}
	}
	return s
}

// ReadNow reads what has arrived, or returns ErrEmpty.
func (s Socket) ReadNow(p []byte) (int, error) {
	switch n, errno := s.transfer(unix.SYS_RECVFROM, p); {
	case errno == unix.EAGAIN:
		return 0, ErrEmpty
	case errno != 0:
		return 0, os.NewSyscallError("read", errno)
	case n == 0:
		return 0, io.EOF
	default:
		return n, nil
	}
}

// WriteNow returns how much of p the kernel has taken. An error is left for an ordinary write to meet.
func (s Socket) WriteNow(p []byte) int {
	n, _ := s.transfer(unix.SYS_SENDTO, p)
	return n
}

// transfer does not tell Go's scheduler, since the call cannot block. Telling it would
// wake its monitor thread, which costs a lightly loaded server more than the call.
func (s Socket) transfer(call uintptr, p []byte) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall6(call, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}
