package gateway

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestUnknownFieldsAndKindsAreIgnored(t *testing.T) {
	for protocol, frames := range map[string][2]string{
		binaryProtocol: {"\x7a\x00", "\x12\x04\x08\x07\x78\x01"},
		jsonProtocol:   {`{"wave":{}}`, `{"input":{"seq":7,"mood":1,"key":{"button":"BUTTON_RED"}}}`},
	} {
		c, _ := onLoopback(t, Options{}).join(protocol)
		c.sendRaw(c.frameType(), frames[0])
		c.sendRaw(c.frameType(), frames[1])
		c.wantAnswered(7)
	}
}

func TestMalformedFramesAreRefusedAndTheSocketStays(t *testing.T) {
	for protocol := range encodings {
		c, _ := onLoopback(t, Options{}).join(protocol)
		c.sendRaw(c.frameType(), "\xff\xff")
		c.wantRefusal(0, pb.Reason_REASON_MALFORMED)

		valid, _ := c.encoding.appendTo(nil, input(1))
		c.sendRaw(websocket.MessageText+websocket.MessageBinary-c.frameType(), string(valid))
		c.wantRefusal(0, pb.Reason_REASON_MALFORMED)

		c.send(hello)
		c.wantRefusal(0, pb.Reason_REASON_MALFORMED)
		c.wantServed()
	}
}

func TestFrameSizeLimit(t *testing.T) {
	padded := func(size int) string {
		const message = `{"input":{"seq":1}}`
		return message + strings.Repeat(" ", size-len(message))
	}
	for _, size := range []int{maxFrameBytes + 1, 1 << 20} {
		c, s := onLoopback(t, Options{}).join(jsonProtocol)
		c.sendRaw(websocket.MessageText, padded(maxFrameBytes))
		c.wantAnswered(1)
		c.sendRaw(websocket.MessageText, padded(size))
		c.wantRefusal(0, pb.Reason_REASON_TOO_LARGE)
		c.wantClose(pb.CloseCode(websocket.StatusMessageTooBig))
		<-s.closed
	}
}

func TestEveryMessageCountsTowardTheRate(t *testing.T) {
	onFakeClock(t, Options{InputsPerSecond: 3}, func(t *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		c.send(echo(1))
		c.send(seed("kept"))
		c.send(input(1))
		c.wantAnswered(1)
		c.send(seed("dropped"))
		c.send(input(2))
		c.wantRefusal(2, pb.Reason_REASON_TOO_FAST)
		if len(s.seeds) != 1 {
			t.Errorf("%d seeds got through, want 1", len(s.seeds))
		}
		time.Sleep(time.Second)
		c.wantServed()
	})
}

func TestFloodIsCutOff(t *testing.T) {
	for name, flood := range map[string]func(*remote){
		"inputs":     func(c *remote) { c.send(input(1)) },
		"heartbeats": func(c *remote) { c.send(echo(1)) },
		"garbage":    func(c *remote) { c.sendRaw(websocket.MessageText, "?") },
		"pings": func(c *remote) {
			go c.conn.Ping(context.Background()) //nolint:errcheck // it ends with the socket
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, s := onLoopback(t, Options{InputsPerSecond: 2}).join(binaryProtocol)
			for range 100 {
				flood(c)
			}
			c.wantClose(pb.CloseCode_CLOSE_CODE_OVER_LIMIT)
			<-s.closed
		})
	}
}
