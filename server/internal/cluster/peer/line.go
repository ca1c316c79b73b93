package peer

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
)

const messagesPerPacket = 256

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

	out  outbox[M]
	in   inbox[M]
	sent uint64 // packets; only run uses it
}

func (e *Exchange[M]) newLine(to store.Node, id uint64) *Line[M] {
	l := &Line[M]{exchange: e, to: to, id: id}
	l.out.filled, l.in.heard = make(chan struct{}, 1), time.Now()
	l.ctx, l.end = context.WithCancelCause(e.ctx)
	return l
}

func (l *Line[M]) start(handler Handler[M]) {
	l.in.handler = handler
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
	if !l.out.put(message) {
		l.end(errBacklog)
	}
}

// Heard returns when the other end was last heard. Called from a method of the line's handler, it would deadlock.
func (l *Line[M]) Heard() time.Time { return l.in.lastHeard() }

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
			l.publish(l.ctx, Packet[M]{})
			l.checkSilence()
		case <-l.out.filled:
			for messages := range slices.Chunk(l.out.takeAll(), messagesPerPacket) {
				l.publish(l.ctx, Packet[M]{Messages: messages})
			}
		}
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

func (l *Line[M]) checkSilence() {
	switch silent := time.Since(l.Heard()); {
	case silent > silence:
		l.end(errSilent)
	case silent >= tick:
		if alive, err := l.exchange.Alive(l.ctx, l.to); err == nil && !alive {
			l.end(errDead)
		}
	}
}

func (l *Line[M]) receive(p Packet[M]) {
	if err := l.in.deliver(l.ctx, p); err != nil {
		l.end(err)
	}
}

// finish tells both ends. If the other does not hear, it will notice the silence.
func (l *Line[M]) finish() {
	e := l.exchange
	e.remove(l)
	wasUp := l.in.close()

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
	l.publish(ctx, Packet[M]{Ends: true})
}
