package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	_ "net/http/pprof" // for the heap profile that collects garbage
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

const (
	relayCommand = "relay"
	// relayedBytes is the size of a cursor frame.
	relayedBytes = 24
)

// serveRelay is the baseline: it copies each message to the sockets of its room.
// It reads no message, stores nothing and sends no heartbeat. It writes from the
// sender's goroutine, which is the fastest way, though a stalled reader would stop the room.
func serveRelay(address, admin string) error {
	http.Handle("/metrics", metrics.New().Handler(func() bool { return true }))
	go func() { _ = http.ListenAndServe(admin, nil) }()
	var rooms sync.Map
	return http.ListenAndServe(address, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		room, _ := rooms.LoadOrStore(r.URL.RawQuery, &relayRoom{})
		room.(*relayRoom).join(w, r)
	}))
}

type relayRoom struct {
	mu      sync.Mutex
	sockets []*websocket.Conn
}

func (room *relayRoom) join(w http.ResponseWriter, r *http.Request) {
	room.mu.Lock()
	defer room.mu.Unlock()
	conn, err := websocket.Accept(smallBuffers{w}, r, nil)
	if err == nil {
		room.sockets = append(room.sockets, conn)
		go room.relayFrom(conn)
	}
}

func (room *relayRoom) relayFrom(conn *websocket.Conn) {
	buffer := make([]byte, 2*relayedBytes)
	for {
		_, payload, err := conn.Reader(context.Background())
		if err != nil {
			return
		}
		length, _ := io.ReadFull(payload, buffer)
		room.mu.Lock()
		for _, socket := range room.sockets {
			_ = socket.Write(context.Background(), websocket.MessageBinary, buffer[:length])
		}
		room.mu.Unlock()
	}
}

type smallBuffers struct{ http.ResponseWriter }

func (w smallBuffers) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, _, err := http.NewResponseController(w.ResponseWriter).Hijack()
	return conn, bufio.NewReadWriter(bufio.NewReaderSize(conn, 256), bufio.NewWriterSize(conn, 256)), err
}

// relayed is a room of the relay, as the generator sees it.
type relayed struct {
	sockets  []*load.Socket
	messages int // for a press
	sent     uint32
	echoed   uint32
	echoedAt time.Time
}

var relayedRooms atomic.Int64

func startRelayed(url string, sockets, messages int) func(context.Context) (*relayed, error) {
	return func(ctx context.Context) (*relayed, error) {
		r := &relayed{sockets: make([]*load.Socket, sockets), messages: messages}
		url := url + "?" + strconv.FormatInt(relayedRooms.Add(1), 10)
		return r, load.Each(ctx, sockets, func(ctx context.Context, i int) (err error) {
			r.sockets[i], err = load.Dial(ctx, url, func(_ *load.Socket, frame []byte) {
				if i == 0 {
					r.echoed, r.echoedAt = binary.BigEndian.Uint32(frame), time.Now()
				}
			})
			return err
		})
	}
}

func (r *relayed) Press(ctx context.Context, _ time.Time) (answered time.Time, stored bool, err error) {
	for range r.messages {
		r.sent++
		frame := make([]byte, relayedBytes)
		binary.BigEndian.PutUint32(frame, r.sent)
		r.sockets[0].Send(frame)
	}
	err = r.sockets[0].Await(ctx, func() bool { answered = r.echoedAt; return r.echoed == r.sent })
	return answered, false, err
}

// fanOut times how long the relay takes to get one message to the last of so many sockets.
func (b *bench) fanOut(count int) {
	url, sockets := b.relay().url(), make([]*load.Socket, count)
	b.cleanups = append(b.cleanups, (&relayed{sockets: sockets}).Close)
	var missing atomic.Int64
	arrived := make(chan struct{}, 1)
	b.must(load.Each(b.ctx, count, func(ctx context.Context, i int) (err error) {
		sockets[i], err = load.Dial(ctx, url, func(*load.Socket, []byte) {
			if missing.Add(-1) == 0 {
				arrived <- struct{}{}
			}
		})
		return err
	}))
	var times load.Times
	for range 10 {
		wait.For(b.ctx, time.Second/2)
		missing.Store(int64(count))
		sent := time.Now()
		sockets[0].Send(make([]byte, relayedBytes))
		select {
		case <-arrived:
			times.Add(time.Since(sent))
		case <-time.After(runTime):
			b.must(errors.New("the relay lost a message"))
		}
	}
	fmt.Printf("  the relay's %d bytes reach its last socket in p50 %.0f ms, at most %.0f ms\n", relayedBytes, times.Millis(0.5), times.Millis(1))
}

func (r *relayed) Close() {
	for _, socket := range r.sockets {
		socket.Close()
	}
}
