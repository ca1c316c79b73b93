package gateway

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// quiet is longer than a write may take, and ends before the next heartbeat.
const quiet = 3 * time.Second

func TestAPingIsAnsweredLongAfterOurLastWrite(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		c, _ := r.join(binaryProtocol)
		time.Sleep(quiet)
		go func() {
			if err := c.conn.Ping(t.Context()); err != nil {
				t.Error(err)
				return
			}
			c.send(input(1))
		}()
		c.wantAnswered(1)
	})
}

func TestACloseIsAnsweredLongAfterOurLastWrite(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		c, _ := r.join(binaryProtocol)
		time.Sleep(quiet)
		if err := c.conn.Close(websocket.StatusNormalClosure, ""); err != nil {
			t.Error(err)
		}
	})
}

func TestABrokenFrameGetsItsCloseCodeLongAfterOurLastWrite(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		wire := r.tapNextDial()
		c, _ := r.join(binaryProtocol)
		time.Sleep(quiet)
		const finalWithReservedOpcode, maskedAndEmpty = 0x83, 0x80
		if _, err := (<-wire).Write([]byte{finalWithReservedOpcode, maskedAndEmpty, 0, 0, 0, 0}); err != nil {
			t.Fatal(err)
		}
		_, _, err := c.conn.Read(context.Background())
		if closed, _ := errors.AsType[websocket.CloseError](err); closed.Code != websocket.StatusProtocolError {
			t.Errorf("got %v", err)
		}
	})
}
