package kernel

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// epoll is a set of files in the kernel. Go's own poller does the waiting for it.
type epoll struct {
	file *os.File
	fd   int32
}

func newEpoll() (epoll, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return epoll{}, os.NewSyscallError("epoll_create1", err)
	}
	_ = unix.SetNonblock(fd, true) // it fails only for a closed file
	return epoll{os.NewFile(uintptr(fd), "epoll"), int32(fd)}, nil
}

// control adds a file, or changes what is wanted of it.
func (e epoll) control(operation uintptr, fd int32, events uint32) error {
	event := unix.EpollEvent{Events: events, Fd: fd}
	if _, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_CTL, uintptr(e.fd), operation, uintptr(fd), uintptr(unsafe.Pointer(&event)), 0, 0); errno != 0 {
		return os.NewSyscallError("epoll_ctl", errno)
	}
	return nil
}

// take returns one file that is ready, without waiting.
func (e epoll) take() (fd int32, found bool) {
	var event unix.EpollEvent
	count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(e.fd), uintptr(unsafe.Pointer(&event)), 1, 0, 0, 0)
	return event.Fd, errno == 0 && count == 1
}

// onEach calls f now, and whenever a file has become ready, until the file's read deadline.
func (e epoll) onEach(f func()) {
	raw, _ := e.file.SyscallConn() // it fails only for a nil file
	_ = raw.Read(func(uintptr) (done bool) {
		f()
		return false
	})
}
