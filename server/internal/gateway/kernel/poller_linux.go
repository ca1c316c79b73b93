package kernel

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/rollroom/rollroom/server/internal/support/workers"
)

// maxIdleWorkers wait for the relief's next socket.
const maxIdleWorkers = 32

// Poller tells when sockets have something to read. It holds no goroutine or
// file while it watches none. The zero value is ready, and it is safe for concurrent use.
type Poller struct {
	mu      sync.Mutex
	shift   *shift            // nil while nothing is watched
	watched map[int32]Watcher // by file descriptor
}

// Watch tells the watcher of each arrival on a socket, and of its end. The socket must be forgotten before it is closed.
func (p *Poller) Watch(s Socket, watcher Watcher) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shift == nil {
		if p.shift, err = startShift(p); err != nil {
			return err
		}
		p.watched = map[int32]Watcher{}
	}
	defer p.stopIfIdle()
	if err = p.shift.sockets.control(unix.EPOLL_CTL_ADD, s.fd, unix.EPOLLIN|unix.EPOLLET); err == nil {
		p.watched[s.fd] = watcher
	}
	return err
}

// Forget undoes Watch.
func (p *Poller) Forget(s Socket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.watched, s.fd) // closing the socket takes it out of the kernel's list
	p.stopIfIdle()
}

func (p *Poller) stopIfIdle() {
	if p.shift != nil && len(p.watched) == 0 {
		go p.shift.stop() // it waits for the watcher in hand, which may be the caller
		p.shift = nil
	}
}

func (p *Poller) watcherOf(fd int32) Watcher {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.watched[fd]
}

// shift is a poller's two goroutines. The first tells watchers itself, because passing
// a key to another goroutine wakes a second thread, which adds a tenth to its cost.
// The relief passes what arrives meanwhile to workers, so a watcher that blocks holds up nobody.
type shift struct {
	poller  *Poller
	sockets epoll
	backlog epoll // holds sockets, and reports it only while the first goroutine is busy
	running sync.WaitGroup
}

func startShift(p *Poller) (s *shift, err error) {
	s = &shift{poller: p}
	if s.sockets, err = newEpoll(); err != nil {
		return nil, err
	}
	if s.backlog, err = newEpoll(); err == nil {
		err = s.backlog.control(unix.EPOLL_CTL_ADD, s.sockets.fd, 0)
	}
	if err != nil {
		s.stop()
		return nil, err
	}
	s.running.Go(s.serve)
	s.running.Go(s.relieve)
	return s, nil
}

func (s *shift) serve() {
	s.sockets.onEach(func() {
		// A file that is in the set, with both open, cannot be refused.
		_ = s.backlog.control(unix.EPOLL_CTL_MOD, s.sockets.fd, unix.EPOLLIN)
		s.drain(Watcher.Readable)
		_ = s.backlog.control(unix.EPOLL_CTL_MOD, s.sockets.fd, 0)
	})
}

func (s *shift) relieve() {
	pool := workers.New(maxIdleWorkers, func(work func()) { go work() }, Watcher.Readable)
	defer pool.Close()
	s.backlog.onEach(func() { s.drain(pool.Give) })
}

// drain takes one socket at a time, and leaves the rest where the other goroutine can find them.
func (s *shift) drain(tell func(Watcher)) {
	for fd, found := s.sockets.take(); found; fd, found = s.sockets.take() {
		if watcher := s.poller.watcherOf(fd); watcher != nil {
			tell(watcher)
		}
	}
}

// stop ends both goroutines before it closes either file, as each uses the other's.
func (s *shift) stop() {
	for _, e := range []epoll{s.sockets, s.backlog} {
		_ = e.file.SetReadDeadline(time.Now())
	}
	s.running.Wait()
	s.sockets.file.Close()
	s.backlog.file.Close()
}
