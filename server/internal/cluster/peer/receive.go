package peer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"
)

// Heard returns when the other end was last heard.
func (l *Line[M]) Heard() time.Time { return l.opened.Add(time.Duration(l.heard.Load())) }

// arrive queues a packet. It never blocks, so no line holds up the subscription.
func (l *Line[M]) arrive(encoded []byte) {
	if !l.in.put(encoded) {
		l.end(errBacklog)
	}
	l.in.wake()
}

// receive hands the line's messages to its handler, once each and in order, and then tells it of the end.
func (l *Line[M]) receive(handler Handler[M]) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for l.ctx.Err() == nil {
		select {
		case <-l.ctx.Done():
		case <-ticker.C:
			l.checkSilence()
		case <-l.in.filled:
			for _, encoded := range l.in.takeAll() {
				if err := l.deliver(encoded, handler); err != nil {
					l.end(err)
					break
				}
			}
		}
	}
	e := l.exchange
	e.remove(l)
	handler.Broken()
	cause := context.Cause(l.ctx)
	if l.received > 0 && e.ctx.Err() == nil && !errors.Is(cause, errEnded) && !errors.Is(cause, errHungUp) {
		e.Metrics.LineBreaks.Inc()
		e.Log.Warn("the line to another node has broken", zap.Stringer("to", l.to), zap.Error(cause))
	}
}

// deliver ignores a copy of an earlier packet. An error is a reason to end the line.
func (l *Line[M]) deliver(encoded []byte, handler Handler[M]) error {
	p, err := l.exchange.Codec.Decode(encoded)
	switch {
	case err != nil:
		return fmt.Errorf("a packet cannot be read: %w", err)
	case l.ctx.Err() != nil:
		return l.ctx.Err()
	case p.Number <= l.received:
		return nil
	case p.Ends:
		return errEnded
	case p.Number > l.received+1:
		return errGap
	}
	l.received = p.Number
	l.heard.Store(int64(time.Since(l.opened)))
	for _, message := range p.Messages {
		handler.Receive(message)
	}
	return nil
}

func (l *Line[M]) checkSilence() {
	switch silent := time.Since(l.Heard()); {
	case silent > silence:
		l.end(errSilent)
	case silent >= 2*tick:
		if alive, err := l.exchange.Alive(l.ctx, l.to); err == nil && !alive {
			l.end(errDead)
		}
	}
}
