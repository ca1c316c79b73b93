package gateway

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func wantElapsed(t *testing.T, start time.Time, want time.Duration) {
	t.Helper()
	if got := time.Since(start); got != want {
		t.Errorf("it took %v, want %v", got, want)
	}
}

func TestGreetingTime(t *testing.T) {
	onFakeClock(t, Options{GreetingTime: 3 * time.Second}, func(t *testing.T, r *rig) {
		start := time.Now()
		r.dial(binaryProtocol).wantClose(pb.CloseCode_CLOSE_CODE_SILENT)
		wantElapsed(t, start, 3*time.Second)
	})
}

func TestSlowOpenIsCancelled(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		r.opening = func(ctx context.Context, _ *fakeSession) error { <-ctx.Done(); return ctx.Err() }
		start, c := time.Now(), r.dial(binaryProtocol)
		c.send(hello)
		c.wantClose(pb.CloseCode_CLOSE_CODE_UNAVAILABLE)
		wantElapsed(t, start, 15*time.Second)
	})
}

func TestHeartbeatsKeepASocketAndMeasureItsLag(t *testing.T) {
	onFakeClock(t, Options{GreetingTime: time.Second}, func(t *testing.T, r *rig) {
		start := time.Now()
		c, s := r.join(binaryProtocol)
		for n := range time.Duration(10) {
			beat := c.read().GetHeartbeat().GetEcho()
			wantElapsed(t, start, (n+1)*5*time.Second)
			c.send(echo(beat - 1)) // too late to count
			lag := (n + 1) * time.Millisecond
			time.Sleep(lag)
			c.send(echo(beat))
			time.Sleep(time.Second)
			c.send(echo(beat)) // only the first counts
			synctest.Wait()
			if got := s.Lag(); got != lag {
				t.Errorf("the lag is %v, want %v", got, lag)
			}
		}
	})
}

func TestABusySocketIsSentFewerHeartbeats(t *testing.T) {
	for gap, want := range map[time.Duration]time.Duration{time.Second: rideAfter, 3500 * time.Millisecond: beatWithin} {
		onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
			start := time.Now()
			c, s := r.join(binaryProtocol)
			for at := gap; at < beatWithin; at += gap {
				defer time.AfterFunc(at, func() { s.push(&pb.ServerMessage{Answered: 1}) }).Stop()
			}
			for c.read().GetHeartbeat() == nil {
				continue
			}
			wantElapsed(t, start, want)
		})
	}
}

func TestWelcomeLeadsEvenWhenItIsLate(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		r.opening = func(_ context.Context, s *fakeSession) error {
			welcome := s.frames[0]
			s.frames = nil
			time.AfterFunc(7*time.Second, func() { s.push(welcome) })
			return nil
		}
		start := time.Now()
		r.join(binaryProtocol)
		wantElapsed(t, start, 7*time.Second)
	})
}

func TestSilentPeerIsClosed(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		time.Sleep(time.Second)
		c.wantServed()
		start := time.Now()
		c.wantClose(pb.CloseCode_CLOSE_CODE_SILENT)
		<-s.closed
		wantElapsed(t, start, 15*time.Second)
	})
}

func TestSlowHandleIsNotSilenceAndStopsNoHeartbeat(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		c, s := r.join(binaryProtocol)
		s.hook("Handle", func() { time.Sleep(16 * time.Second) })
		c.send(input(1))
		for range 3 {
			if got := c.read(); got.GetHeartbeat() == nil {
				t.Fatalf("got %v, want a heartbeat", got)
			}
		}
		c.wantAnswered(1)
		c.wantServed()
	})
}

// stall returns the session of a peer that reads no more.
func (r *rig) stall() *fakeSession {
	_, s := r.join(binaryProtocol)
	synctest.Wait()
	return s
}

func TestPeerThatStopsReadingBlocksNobodyAndIsDropped(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		stalled := r.stall()
		healthy, _ := r.join(binaryProtocol)
		start := time.Now()
		for range 1000 {
			stalled.push(&pb.ServerMessage{Answered: 1})
			healthy.wantServed()
		}
		wantElapsed(t, start, 0)
		<-stalled.closed
		wantElapsed(t, start, writeTime)
		if got := len(stalled.frames); got != 999 {
			t.Errorf("%d frames are left with the session, want all but one", got)
		}
	})
}

func TestClosingAStalledPeerIsQuick(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		s := r.stall()
		s.push(&pb.ServerMessage{Answered: 1})
		synctest.Wait()
		start := time.Now()
		s.Close(pb.CloseCode_CLOSE_CODE_TOO_SLOW, "")
		wantElapsed(t, start, 0)
		<-s.closed
		wantElapsed(t, start, closeTime)
	})
}
