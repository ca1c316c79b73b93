package room

import (
	"errors"
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/room/loader"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// wired is a viewer that writes each focus to a loopback socket, as a session does.
type wired struct {
	conn  net.Conn
	stamp stage.Stamp
	frame [16]byte
	relay chan struct{} // if set, another goroutine writes
	sent  chan struct{}
}

func newWired(b *testing.B, relayed bool) *wired {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	defer listener.Close()
	w := &wired{sent: make(chan struct{}, 1)}
	if w.conn, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		b.Fatal(err)
	}
	far, err := listener.Accept()
	if err != nil {
		b.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { _, _ = io.Copy(io.Discard, far) })
	if relayed {
		w.relay = make(chan struct{}, 1)
		running.Go(func() {
			for range w.relay {
				w.write()
			}
		})
	}
	b.Cleanup(func() {
		if relayed {
			close(w.relay)
		}
		_ = w.conn.Close()
		running.Wait()
		_ = far.Close()
	})
	return w
}

func (w *wired) Evicted() {}

func (w *wired) Show(scene *stage.Scene, focus stage.Focus) {
	switch w.stamp = scene.Stamp; {
	case focus.Count == scene.Stamp.Focus: // not a cursor move
	case w.relay != nil:
		w.relay <- struct{}{}
	default:
		w.write()
	}
}

func (w *wired) write() {
	_, _ = w.conn.Write(w.frame[:])
	w.sent <- struct{}{}
}

// BenchmarkCursorKey takes an arrow from the room to both players' sockets, written
// by the key's own goroutine or by one for each socket.
func BenchmarkCursorKey(b *testing.B) {
	for _, writer := range []string{"caller", "relay"} {
		b.Run(writer, func(b *testing.B) {
			viewers := []*wired{newWired(b, writer == "relay"), newWired(b, writer == "relay")}
			mover := seatAtNewGame(b, viewers[0], viewers[1])
			key := stage.Command{Verb: stage.Arrow, Seen: viewers[0].stamp.Revision}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				key.Direction = [...]cursor.Direction{cursor.Left, cursor.Right}[i%2]
				if err := mover.Do(key); err != nil {
					b.Fatal(err)
				}
				<-viewers[0].sent
				<-viewers[1].sent
			}
		})
	}
}

// seatAtNewGame returns White's link.
func seatAtNewGame(b *testing.B, white, black Viewer) *Local {
	s := &storetest.Memory{}
	nodes, err := membership.Join(b.Context(), s, false)
	if err != nil {
		b.Fatal(err)
	}
	hub := NewHub(s, nodes, loader.New(nil, nil, nil, 0), zap.NewNop(), Options{})
	hub.Start()
	b.Cleanup(hub.Close)
	created := hub.Create(b.Context(), "game", table.Opening(online(nil), make([]byte, 32), "", time.Now()))
	_, seated := hub.Visit(b.Context(), "game", "black", stage.Presence{}, black)
	link, err := hub.Visit(b.Context(), "game", "white", stage.Presence{}, white)
	if err := errors.Join(created, seated, err); err != nil {
		b.Fatal(err)
	}
	return link
}
