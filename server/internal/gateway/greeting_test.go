package gateway

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestGreetingOpensASession(t *testing.T) {
	for protocol := range encodings {
		r := onLoopback(t, Options{})
		c, s := r.join(protocol)
		got := fmt.Sprint(s.hello.GetToken(), " ", s.Address(), " ", s.BaseURL(), " ", s.Binary())
		if want := fmt.Sprint("secret 127.0.0.1 http://", r.address, " ", protocol == binaryProtocol); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		c.send(seed("luck"))
		if got := <-s.seeds; got != "luck" {
			t.Errorf("the seed is %q", got)
		}
		c.wantServed()
		_ = c.conn.Close(websocket.StatusNormalClosure, "")
		<-s.closed
		s.Wake()
		s.Close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER, "after the end")
	}
}

func TestUnknownSubprotocolIsToldSo(t *testing.T) {
	r := onLoopback(t, Options{})
	for _, protocol := range []string{"", "rollroom.v2"} {
		c := r.dial(protocol)
		if got := c.conn.Subprotocol(); got != protocol {
			t.Errorf("offered %q and got %q, on which a browser fails the handshake", protocol, got)
		}
		c.wantClose(pb.CloseCode_CLOSE_CODE_UNSUPPORTED_VERSION)
	}
}

func TestBadGreetings(t *testing.T) {
	r := onLoopback(t, Options{})
	for frame, code := range map[string]pb.CloseCode{
		`{"input":{"seq":1}}`:     pb.CloseCode_CLOSE_CODE_BAD_GREETING,
		`{}`:                      pb.CloseCode_CLOSE_CODE_BAD_GREETING,
		`{"hello":{},`:            pb.CloseCode_CLOSE_CODE_BAD_GREETING,
		strings.Repeat(" ", 5000): pb.CloseCode(websocket.StatusMessageTooBig),
	} {
		c := r.dial(jsonProtocol)
		c.sendRaw(websocket.MessageText, frame)
		c.wantClose(code)
	}
	if len(r.sessions) > 0 {
		t.Error("a session was opened")
	}
}

func TestFailedOpen(t *testing.T) {
	inUse := &Closing{pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE, "in use"}
	for err, code := range map[error]pb.CloseCode{
		fmt.Errorf("wrapped: %w", inUse): inUse.Code,
		&Closing{}:                       pb.CloseCode_CLOSE_CODE_UNAVAILABLE,
		errors.New("redis password"):     pb.CloseCode_CLOSE_CODE_UNAVAILABLE,
	} {
		r := onLoopback(t, Options{})
		r.opening = func(context.Context, *fakeSession) error { return err }
		c := r.dial(binaryProtocol)
		c.send(hello)
		if reason := c.wantClose(code); strings.Contains(reason, "password") {
			t.Errorf("the client was told %q", reason)
		}
	}
}

func TestCloseDuringOpenStillClosesTheSession(t *testing.T) {
	r := onLoopback(t, Options{})
	r.opening = func(ctx context.Context, s *fakeSession) error {
		s.Close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER, "")
		<-ctx.Done()
		return nil
	}
	c := r.dial(binaryProtocol)
	c.send(hello)
	c.wantClose(pb.CloseCode_CLOSE_CODE_TAKEN_OVER)
	<-(<-r.sessions).closed
}

func TestHelloInTheSamePacketAsTheHandshake(t *testing.T) {
	r := onLoopback(t, Options{})
	conn, err := net.Dial("tcp", r.address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	const emptyHello = "\x82\x82\x00\x00\x00\x00\x0a\x00"
	_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\nHost: tv\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"+
		"Sec-WebSocket-Protocol: rollroom.v1\r\n\r\n"+emptyHello)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got := (<-r.sessions).BaseURL(); got != "http://tv" {
		t.Errorf("the base URL is %q", got)
	}
}
