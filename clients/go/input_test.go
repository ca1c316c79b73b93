package client_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func refuse(seq int, reason pb.Reason) string {
	return fmt.Sprintf(`answered: %d answers {seq: %[1]d refusal {reason: %v text {text: "No."}}} `, seq, reason)
}

func TestEachInputReturnsOnceAnswered(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		ctx, seq := t.Context(), 0
		for want, call := range map[string]func() error{
			pressOK:                       func() error { return c.Press(ctx, pb.Button_BUTTON_OK) },
			`point {square: "e4"}`:        func() error { return c.Point(ctx, &pb.Point{Target: &pb.Point_Square{Square: "e4"}}) },
			`blurred: false`:              func() error { return c.Blur(ctx, false) },
			`create {bot: "easy"}`:        func() error { return c.Create(ctx, &pb.Create{Bot: "easy"}) },
			`join {code: "123456"}`:       func() error { return c.Join(ctx, "123456") },
			`watch {game: "id"}`:          func() error { return c.Watch(ctx, "id") },
			`play {action: "e2e4"}`:       func() error { return c.Play(ctx, "e2e4") },
			`configure {auto_roll: true}`: func() error { return c.Configure(ctx, &pb.Configure{AutoRoll: new(true)}) },
		} {
			seq++
			called := start(call)
			l.expect(fmt.Sprintf(`input {seq: %d %s %s}`, seq, stamp, want))
			l.say(fmt.Sprint("answered: ", seq-1, " ", firstView))
			wantWaiting(t, called)
			l.say(fmt.Sprint("answered: ", seq))
			wantDone(t, called)
		}
	})
}

func TestRefusalsLeaveTheClientWorking(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		wantRefusal(t, c.Create(t.Context(), &pb.Create{Dfen: strings.Repeat("8/", 3000)}), pb.Reason_REASON_TOO_LARGE)
		if err := c.Join(t.Context(), "not UTF-8: \xff"); err == nil {
			t.Error("a code that cannot be encoded was accepted")
		}

		pressed := press(c)
		l.expect(`input {seq: 1` + stamp + pressOK + `}`)
		l.say(refuse(1, pb.Reason_REASON_STALE))
		err := <-pressed
		if wantRefusal(t, err, pb.Reason_REASON_STALE); err.Error() != "No." {
			t.Errorf("the error reads %q", err)
		}

		pressed = press(c)
		l.say(`answered: 2`)
		wantDone(t, pressed)
	})
}

func TestInputWaitsBehindOneThatWasGivenUp(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := c.Play(ctx, "e2e4"); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
		<-l.received
		pressed := press(c)
		l.expectNothing()
		l.say(refuse(1, pb.Reason_REASON_ILLEGAL) + `focus {revision {position: 2}}`)
		l.expect(`input {seq: 2 screen: 7 revision {position: 2}` + pressOK + `}`)
		l.say(`answered: 2`)
		wantDone(t, pressed)
	})
}

func TestPausedInputsAreRetriedAsTheyWere(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		pressed := press(c)
		<-l.received
		l.say(refuse(1, pb.Reason_REASON_PAUSED) + `view {screen {id: 8} table {paused: true}}`)
		time.Sleep(900 * time.Millisecond)
		l.expectNothing()

		since := time.Now()
		l.say(`answered: 1 view {screen {id: 9} focus {revision {epoch: 5}}}`)
		l.expect(`input {seq: 2` + stamp + pressOK + `}`)
		wantElapsed(t, since, 0, 0)
		l.say(refuse(2, pb.Reason_REASON_PAUSED))
		l.expect(`input {seq: 3` + stamp + pressOK + `}`)
		l.say(`answered: 3`)
		wantDone(t, pressed)
	})
}

func TestEndlessPauseIsReported(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		since, pressed := time.Now(), press(c)
		for len(pressed) == 0 {
			seq := (<-l.received).GetInput().GetSeq()
			l.say(refuse(int(seq), pb.Reason_REASON_PAUSED) + `view {table {paused: true}}`)
		}
		wantRefusal(t, <-pressed, pb.Reason_REASON_PAUSED)
		wantElapsed(t, since, 30*time.Second, 31*time.Second)
	})
}

func TestInputsAndHeartbeatsKeepToTheRate(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "inputs_per_second: 10")
		since, limit := time.Now(), rate.NewLimiter(10, 10)
		for seq := 1; seq <= 50; seq++ {
			pressed := press(c)
			<-l.received
			l.say(fmt.Sprint("answered: ", seq), `heartbeat {}`)
			l.expect(`heartbeat {}`)
			wantDone(t, pressed)
			if !limit.AllowN(time.Now(), 2) {
				t.Fatalf("input %d is too fast", seq)
			}
		}
		wantElapsed(t, since, 9*time.Second, 10*time.Second)
	})
}
