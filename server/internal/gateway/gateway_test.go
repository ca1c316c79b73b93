package gateway

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestSocketsPerAddress(t *testing.T) {
	onFakeClock(t, Options{SocketsPerAddress: 2}, func(_ *testing.T, r *rig) {
		first, _ := r.join(binaryProtocol)
		r.dial(binaryProtocol) // counts, though it has not greeted
		synctest.Wait()
		r.dial(binaryProtocol).wantClose(pb.CloseCode_CLOSE_CODE_OVER_LIMIT)
		first.wantServed()
		_ = first.conn.CloseNow()
		synctest.Wait()
		r.join(binaryProtocol)
	})
}

func TestCloseSendsTheLastFramesAndKeepsTheCodeOfALongReason(t *testing.T) {
	c, s := onLoopback(t, Options{}).join(binaryProtocol)
	s.push(&pb.ServerMessage{Answered: 1}, &pb.ServerMessage{Answered: 2})
	s.Close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER, strings.Repeat("é", 100))
	s.Close(pb.CloseCode_CLOSE_CODE_SILENT, "only the first counts")
	c.wantAnswered(1)
	c.wantAnswered(2)
	if got := c.wantClose(pb.CloseCode_CLOSE_CODE_TAKEN_OVER); got != strings.Repeat("é", 61) {
		t.Errorf("the reason is %q", got)
	}
}

func TestFaultClosesOnlyItsSocket(t *testing.T) {
	const internalError = pb.CloseCode(websocket.StatusInternalError)
	r := onLoopback(t, Options{})
	bystander, _ := r.join(binaryProtocol)
	for method, message := range map[string]*pb.ClientMessage{"Handle": input(1), "Next": input(1), "Seed": seed(""), "Refuse": hello} {
		c, s := r.join(binaryProtocol)
		s.hook(method, func() { panic(method) })
		c.send(message)
		c.wantClose(internalError)
		<-s.closed
	}

	c, s := r.join(binaryProtocol)
	s.push(&pb.ServerMessage{Kind: &pb.ServerMessage_Focus{Focus: &pb.Focus{Cursor: "not UTF-8: \xff"}}})
	c.wantClose(internalError)

	c, s = r.join(binaryProtocol)
	s.hook("Close", func() { panic("Close") })
	s.Close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER, "")
	c.wantClose(pb.CloseCode_CLOSE_CODE_TAKEN_OVER)

	r.opening = func(context.Context, *fakeSession) error { panic("Open") }
	c = r.dial(binaryProtocol)
	c.send(hello)
	c.wantClose(internalError)

	bystander.wantServed()
	if got := r.logs.FilterMessage("session failed").Len(); got != 7 {
		t.Errorf("%d faults were logged, want 7", got)
	}
}

func TestShutdownClosesEverySocket(t *testing.T) {
	r := onLoopback(t, Options{})
	greeted, s := r.join(binaryProtocol)
	silent := r.dial(jsonProtocol)
	stopped := make(chan error)
	go func() { stopped <- r.gateway.Shutdown(t.Context()) }()
	greeted.wantClose(pb.CloseCode_CLOSE_CODE_RESTARTING)
	silent.wantClose(pb.CloseCode_CLOSE_CODE_RESTARTING)
	if err := <-stopped; err != nil {
		t.Fatal(err)
	}
	select {
	case <-s.closed:
	default:
		t.Error("Shutdown returned with a session open")
	}
	r.dial(binaryProtocol).wantClose(pb.CloseCode_CLOSE_CODE_RESTARTING)
}

func TestShutdownGivesUpOnAStuckSession(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		s.hook("Handle", func() { time.Sleep(time.Minute) })
		c.send(input(1))
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := r.gateway.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		c.wantClose(0) // cut, with no code
	})
}

func BenchmarkInputAndAnswer(b *testing.B) {
	c, _ := onLoopback(b, Options{}).join(binaryProtocol)
	for b.Loop() {
		c.wantServed()
	}
}
