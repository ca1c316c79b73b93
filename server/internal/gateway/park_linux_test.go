package gateway

import (
	"context"
	"crypto/tls"
	"net"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// overTLS is onLoopback behind ListenTLS.
func overTLS(t testing.TB, options Options) *rig {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := serveOn(t, ListenTLS(listener, &tls.Config{Certificates: certified.TLS.Certificates}), options)
	r.scheme, r.http = "wss", certified.Client()
	return r
}

func plainAndOverTLS(t *testing.T, test func(*testing.T, *rig)) {
	t.Run("plain", func(t *testing.T) { test(t, onLoopback(t, Options{})) })
	t.Run("TLS", func(t *testing.T) { test(t, overTLS(t, Options{})) })
}

func (s *fakeSession) awaitParked() {
	for conn, parked := &s.Peer.(*socket).conn, false; !parked; runtime.Gosched() {
		conn.mu.Lock()
		parked = conn.parked
		conn.mu.Unlock()
	}
}

func TestAParkedSocketIsServedAndClosed(t *testing.T) {
	plainAndOverTLS(t, func(_ *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		for range 3 {
			s.awaitParked()
			c.wantServed()
		}
		s.awaitParked()
		s.Close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER, "")
		c.wantClose(pb.CloseCode_CLOSE_CODE_TAKEN_OVER)

		c, s = r.join(binaryProtocol)
		s.awaitParked()
		_ = c.conn.CloseNow()
		<-s.closed
	})
}

func TestNoMessageIsMissedAsASocketParks(t *testing.T) {
	plainAndOverTLS(t, func(_ *testing.T, r *rig) {
		c, _ := r.join(binaryProtocol)
		for burst := range uint32(100) {
			for seq := range burst {
				c.send(input(seq + 1))
			}
			for seq := range burst {
				c.wantAnswered(seq + 1)
			}
		}
	})
}

func TestAMessageMayComeInPieces(t *testing.T) {
	plainAndOverTLS(t, func(t *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		payload, _ := proto.Marshal(seed(strings.Repeat("x", 2*readBufferBytes)))
		s.awaitParked()
		pieces, err := c.conn.Writer(context.Background(), c.frameType())
		for i := 0; i < len(payload) && err == nil; i++ {
			_, err = pieces.Write(payload[i : i+1])
		}
		if err != nil || pieces.Close() != nil || len(<-s.seeds) != 2*readBufferBytes {
			t.Errorf("the seed did not arrive whole: %v", err)
		}
	})
}

func TestFramesWaitForAPeerThatIsBehindAndAllArrive(t *testing.T) {
	plainAndOverTLS(t, func(_ *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		large := &pb.ServerMessage_Welcome{Welcome: &pb.Welcome{Token: strings.Repeat("x", 10_000)}}
		var sent uint32
		for wire := s.Peer.(*socket).conn.wire; !wire.behind() || sent%10 != 0; {
			sent++
			s.push(&pb.ServerMessage{Answered: sent, Kind: large})
		}
		for seq := range sent {
			c.wantAnswered(seq + 1)
		}
	})
}

func TestSessionsThatBlockHoldUpNoOtherSocket(t *testing.T) {
	r := onLoopback(t, Options{})
	entered, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	for range 3 {
		c, s := r.join(binaryProtocol)
		s.hook("Handle", func() {
			entered <- struct{}{}
			<-release
		})
		s.awaitParked()
		c.send(input(1))
		<-entered
	}
	c, s := r.join(binaryProtocol)
	for range 3 {
		s.awaitParked()
		c.wantServed()
	}
}
