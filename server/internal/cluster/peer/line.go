package peer

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	maxQueued         = 100_000 // messages that wait to be sent
	messagesPerPacket = 256
)

var (
	errBacklog = errors.New("too many messages are waiting")
	errGap     = errors.New("a packet was lost")
	errSilent  = errors.New("it has been silent")
	errDead    = errors.New("its node is dead")
	errEnded   = errors.New("the other end has closed it")
)

// Line is a connection to another node. It is safe for concurrent use.
type Line[M any] struct {
	exchange *Exchange[M]
	to       store.Node
	id       uint64
	dialled  bool
	ctx      context.Context
	end      context.CancelCauseFunc

	sending sync.Mutex
	queue   []M
	wake    chan struct{}
	sent    uint64 // packets; only run uses it

	receiving sync.Mutex
	handler   Handler[M]
	received  uint64
	heard     time.Time
}

func (e *Exchange[M]) newLine(to store.Node, id uint64) *Line[M] {
	l := &Line[M]{exchange: e, to: to, id: id, wake: make(chan struct{}, 1), heard: time.Now()}
	l.ctx, l.end = context.WithCancelCause(e.ctx)
	return l
}

func (l *Line[M]) start(handler Handler[M]) {
	l.handler = handler
	e := l.exchange
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ctx.Err() != nil {
		go handler.Broken()
		return
	}
	e.lines[l.id] = l
	e.tasks.Go(l.run)
}

// Send queues a message, which nobody may change afterwards. It never blocks.
func (l *Line[M]) Send(message M) {
	l.sending.Lock()
	defer l.sending.Unlock()
	if len(l.queue) >= maxQueued {
		l.end(errBacklog)
		return
	}
	l.queue = append(l.queue, message)
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// run sends what is queued. Whatever arrives meanwhile shares the next packet.
func (l *Line[M]) run() {
	defer l.finish()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-ticker.C:
			l.publish(l.ctx, packet[M]{})
			l.checkSilence()
		case <-l.wake:
			l.flush()
		}
	}
}

func (l *Line[M]) flush() {
	l.sending.Lock()
	queue := l.queue
	l.queue = nil
	l.sending.Unlock()
	for messages := range slices.Chunk(queue, messagesPerPacket) {
		l.publish(l.ctx, packet[M]{Messages: messages})
	}
}

func (l *Line[M]) publish(ctx context.Context, p packet[M]) {
	l.sent++
	p.From, p.Line, p.Number, p.Opens = l.exchange.Self, l.id, l.sent, l.dialled && l.sent == 1 && !p.Ends
	encoded, err := encoding.Marshal(p)
	if err == nil {
		err = l.exchange.Bus.Publish(ctx, l.to, encoded)
	}
	if err != nil {
		l.end(err)
	}
}

func (l *Line[M]) checkSilence() {
	l.receiving.Lock()
	silent := time.Since(l.heard)
	l.receiving.Unlock()
	switch {
	case silent > silence:
		l.end(errSilent)
	case silent >= tick:
		if alive, err := l.exchange.Alive(l.ctx, l.to); err == nil && !alive {
			l.end(errDead)
		}
	}
}

func (l *Line[M]) receive(p packet[M]) {
	l.receiving.Lock()
	defer l.receiving.Unlock()
	switch {
	case l.ctx.Err() != nil || p.Number <= l.received:
	case p.Ends:
		l.end(errEnded)
	case p.Number > l.received+1:
		l.end(errGap)
	default:
		l.received, l.heard = p.Number, time.Now()
		for _, message := range p.Messages {
			l.handler.Receive(message)
		}
	}
}

// finish tells both ends. If the other does not hear, it will notice the silence.
func (l *Line[M]) finish() {
	e := l.exchange
	e.remove(l)
	l.receiving.Lock()
	l.handler.Broken()
	wasUp := l.received > 0
	l.receiving.Unlock()

	cause := context.Cause(l.ctx)
	if errors.Is(cause, errEnded) {
		return
	}
	if wasUp && e.ctx.Err() == nil {
		e.Metrics.LineBreaks.Inc()
		e.Log.Warn("the line to another node has broken", zap.Stringer("to", l.to), zap.Error(cause))
	}
	ctx, cancel := context.WithTimeout(context.Background(), tick)
	defer cancel()
	l.publish(ctx, packet[M]{Ends: true})
}
