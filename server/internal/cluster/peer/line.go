package peer

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	messagesPerPacket = 256
	// maxUnsent messages, and maxUnread packets, may wait on a line. One more breaks it.
	maxUnsent = 100_000
	maxUnread = 10_000
)

var (
	errBacklog = errors.New("too many messages are waiting")
	errGap     = errors.New("a packet was lost")
	errSilent  = errors.New("it has been silent")
	errDead    = errors.New("its node is dead")
	errEnded   = errors.New("the other end has closed it")
	errHungUp  = errors.New("this end has closed it")
)

// Line is a connection to another node. One goroutine sends on it and another
// receives. It is safe for concurrent use.
type Line[M any] struct {
	exchange *Exchange[M]
	to       store.Node
	id       uint64
	dialled  bool
	opened   time.Time
	ctx      context.Context
	end      context.CancelCauseFunc

	out            *queue[M]
	in             *queue[[]byte]
	sent, received uint64       // the numbers of the last packets; each belongs to its goroutine
	heard          atomic.Int64 // a duration since opened
}

func (e *Exchange[M]) newLine(to store.Node, id uint64) *Line[M] {
	l := &Line[M]{exchange: e, to: to, id: id, opened: time.Now(), out: newQueue[M](maxUnsent), in: newQueue[[]byte](maxUnread)}
	l.ctx, l.end = context.WithCancelCause(e.ctx)
	return l
}

func (l *Line[M]) start(handler Handler[M]) {
	e := l.exchange
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ctx.Err() != nil {
		go handler.Broken()
		return
	}
	e.lines[l.id] = l
	e.tasks.Go(l.send)
	e.tasks.Go(func() { l.receive(handler) })
}

// Send queues a message, which nobody may change afterwards. It never blocks.
func (l *Line[M]) Send(message M) {
	l.SendWithNext(message)
	l.out.wake()
}

// SendWithNext is Send for a message that another will soon follow, so that the
// two share a packet. If none does, it leaves at the next tick.
func (l *Line[M]) SendWithNext(message M) {
	if !l.out.put(message) {
		l.end(errBacklog)
	}
}

// Peer returns the node at the other end.
func (l *Line[M]) Peer() store.Node { return l.to }

// HangUp ends a line that is no longer needed. Messages that wait are dropped.
func (l *Line[M]) HangUp() { l.end(errHungUp) }

// send publishes what is queued. Whatever arrives meanwhile shares the next packet.
// After a whole tick with no packet it sends an empty one, so a busy line sends none.
func (l *Line[M]) send() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for sentByLastTick := uint64(0); ; {
		select {
		case <-l.ctx.Done():
			l.sendEnd()
			return
		case <-l.out.filled:
			l.flush()
		case <-ticker.C:
			l.flush()
			quiet := l.sent == sentByLastTick
			if sentByLastTick = l.sent; quiet {
				l.publish(l.ctx, Packet[M]{})
			}
		}
	}
}

func (l *Line[M]) flush() {
	for messages := range slices.Chunk(l.out.takeAll(), messagesPerPacket) {
		l.publish(l.ctx, Packet[M]{Messages: messages})
	}
}

func (l *Line[M]) publish(ctx context.Context, p Packet[M]) {
	l.sent++
	p.From, p.Line, p.Number, p.Opens = l.exchange.Self, l.id, l.sent, l.dialled && l.sent == 1 && !p.Ends
	encoded, err := l.exchange.Codec.Encode(l.to, p)
	if err == nil {
		err = l.exchange.Bus.Publish(ctx, l.to, encoded)
	}
	if err != nil {
		l.end(err)
	}
}

// sendEnd tells the other end. If that does not hear, it will notice the silence.
func (l *Line[M]) sendEnd() {
	if errors.Is(context.Cause(l.ctx), errEnded) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), tick)
	defer cancel()
	l.publish(ctx, Packet[M]{Ends: true})
}
