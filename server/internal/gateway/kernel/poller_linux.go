package kernel

import (
	"os"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	eventsAtOnce = 128
	// maxIdleWorkers are kept, because a new goroutine would grow its stack for every key.
	maxIdleWorkers = 64
)

// Poller tells when sockets have something to read. It holds no goroutine or
// file while it watches none. The zero value is ready, and it is safe for concurrent use.
type Poller struct {
	mu      sync.Mutex
	epoll   *os.File
	epollFD int
	watched map[int32]Watcher // by file descriptor
}

// Watch tells the watcher of each arrival on a socket, and of its end. The socket must be forgotten before it is closed.
func (p *Poller) Watch(s Socket, watcher Watcher) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.epoll == nil {
		if err := p.start(); err != nil {
			return err
		}
	}
	defer p.stopIfIdle()
	event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET, Fd: s.fd}
	if err := unix.EpollCtl(p.epollFD, unix.EPOLL_CTL_ADD, int(s.fd), &event); err != nil {
		return os.NewSyscallError("epoll_ctl", err)
	}
	p.watched[s.fd] = watcher
	return nil
}

// Forget undoes Watch, if it was called.
func (p *Poller) Forget(s Socket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.watched, s.fd) // closing the socket takes it out of the kernel's list
	p.stopIfIdle()
}

func (p *Poller) start() error {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return os.NewSyscallError("epoll_create1", err)
	}
	_ = unix.SetNonblock(fd, true) // so that Go's own poller does the waiting; it fails only for a closed file
	p.epoll, p.epollFD, p.watched = os.NewFile(uintptr(fd), "epoll"), fd, map[int32]Watcher{}
	go p.poll(p.epoll)
	return nil
}

func (p *Poller) stopIfIdle() {
	if p.epoll != nil && len(p.watched) == 0 {
		go p.epoll.Close() // it waits for poll, which may want the lock
		p.epoll = nil
	}
}

// poll runs until its file is closed.
func (p *Poller) poll(epoll *os.File) {
	workers := &workers{next: make(chan Watcher)}
	defer close(workers.next)
	events := make([]unix.EpollEvent, eventsAtOnce)
	raw, _ := epoll.SyscallConn() // it fails only for a nil file
	_ = raw.Read(func(fd uintptr) (done bool) {
		for count := len(events); count == len(events); {
			count = takeEvents(fd, events)
			for _, event := range events[:count] {
				if watcher := p.watcherOf(event.Fd); watcher != nil {
					workers.tell(watcher)
				}
			}
		}
		return false
	})
}

// takeEvents does not wait, and so cannot be interrupted.
func takeEvents(epoll uintptr, events []unix.EpollEvent) int {
	count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, epoll, uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(count)
}

func (p *Poller) watcherOf(fd int32) Watcher {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.watched[fd]
}

// workers tell watchers, each on a goroutine that has nothing else to do.
type workers struct {
	next chan Watcher
	idle atomic.Int32
}

func (w *workers) tell(watcher Watcher) {
	select {
	case w.next <- watcher:
	default:
		go w.work(watcher)
	}
}

func (w *workers) work(watcher Watcher) {
	for ; watcher != nil; w.idle.Add(-1) {
		watcher.Readable()
		if watcher = nil; w.idle.Add(1) <= maxIdleWorkers {
			watcher = <-w.next
		}
	}
}
