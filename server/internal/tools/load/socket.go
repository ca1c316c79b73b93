package load

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	"github.com/coder/websocket"
)

// Socket is a WebSocket that costs its generator little, so that the two can
// share a machine with the server.
type Socket struct {
	conn    *websocket.Conn
	changed chan struct{}
	closed  chan struct{}
	cause   error // set before closed is closed

	// Mutex is held while a frame is received.
	sync.Mutex
}

// Dial connects. It passes each frame to receive, which may not keep it.
func Dial(ctx context.Context, url string, receive func(s *Socket, frame []byte)) (*Socket, error) {
	conn, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{Subprotocols: []string{"rollroom.v1"}}) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, err
	}
	s := &Socket{conn: conn, changed: make(chan struct{}, 1), closed: make(chan struct{})}
	go s.read(receive)
	return s, nil
}

func (s *Socket) read(receive func(*Socket, []byte)) {
	defer close(s.closed)
	var frame bytes.Buffer
	for {
		_, payload, err := s.conn.Reader(context.Background())
		if frame.Reset(); err == nil {
			_, err = frame.ReadFrom(payload)
		}
		if err != nil {
			s.cause = err
			return
		}
		s.Lock()
		receive(s, frame.Bytes())
		s.Unlock()
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
}

// Send leaves a failure for Await to report.
func (s *Socket) Send(frame []byte) {
	_ = s.conn.Write(context.Background(), websocket.MessageBinary, frame)
}

// Await returns once a condition, checked under the lock, holds. One goroutine may wait at a time.
func (s *Socket) Await(ctx context.Context, condition func() bool) error {
	for {
		s.Lock()
		holds := condition()
		s.Unlock()
		if holds {
			return nil
		}
		select {
		case <-s.changed:
		case <-s.closed:
			return fmt.Errorf("a socket closed: %w", s.cause)
		case <-ctx.Done():
			return fmt.Errorf("the server did not answer: %w", ctx.Err())
		}
	}
}

// Close drops the connection. A nil socket has none.
func (s *Socket) Close() {
	if s != nil {
		_ = s.conn.CloseNow()
		<-s.closed
	}
}
