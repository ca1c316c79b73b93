package client_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestResumeOnAnotherNodeResendsTheUnansweredInput(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, first := s.connect(s.options("a", "b"), `token: "mine"`)
		key := func(button pb.Button, phase pb.KeyPhase) chan error {
			return start(func() error { return c.Key(t.Context(), button, phase) })
		}
		for i, done := range []*pb.Key{
			{Button: pb.Button_BUTTON_LEFT, Phase: pb.KeyPhase_KEY_PHASE_DOWN},
			{Button: pb.Button_BUTTON_OK, Phase: pb.KeyPhase_KEY_PHASE_DOWN},
			{Button: pb.Button_BUTTON_LEFT, Phase: pb.KeyPhase_KEY_PHASE_UP},
		} {
			sent := key(done.GetButton(), done.GetPhase())
			<-l.received
			l.say(fmt.Sprintf(`answered: %d ok_armed: true focus {cursor: "d2" revision {focus: 3}}`, i+1))
			wantDone(t, sent)
		}
		released := key(pb.Button_BUTTON_OK, pb.KeyPhase_KEY_PHASE_UP)
		const release = `input {seq: 4 screen: 7 revision {focus: 3} key {button: BUTTON_OK phase: KEY_PHASE_UP}}`
		l.expect(release)
		l.say(`heartbeat {}`)

		// The second node welcomes the client and dies, which must change nothing.
		for _, host := range []string{"b", "a"} {
			l.drop()
			var hello *pb.Hello
			if l, hello = s.accept(); l.host != host {
				t.Errorf("reconnected to %s, want %s", l.host, host)
			}
			wantMessage(t, hello, fmt.Sprintf(`token: "mine" run: %d resume {answered: 3 resend_through: 4 bookmark: "mark"
				focus {cursor: "d2" revision {focus: 3}} held: BUTTON_OK ok_armed: true}`, first.GetRun()))
			l.say(`answered: 4 welcome {}`)
			wantWaiting(t, released)
		}
		l.say(`answered: 3 view {screen {id: 8}}`)
		l.expect(release)
		l.say(`answered: 4`)
		wantDone(t, released)
		l.expectNothing()
	})
}

func TestInputMadeWhileDisconnectedWaits(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		blurred := start(func() error { return c.Blur(t.Context(), true) })
		l.say(`answered: 1`)
		wantDone(t, blurred)
		s.takeDown("a")
		l.close(pb.CloseCode_CLOSE_CODE_RESTARTING)
		pressed := press(c)
		time.Sleep(29 * time.Second)
		s.takeDown()

		l, hello := s.accept()
		if resume := hello.GetResume(); !resume.GetBlurred() || resume.GetResendThrough() != 2 {
			t.Errorf("resumed with %v", resume)
		}
		l.say(`welcome {}`, `answered: 1 `+firstView)
		l.expect(`input {seq: 2` + stamp + pressOK + `}`)
		l.say(`answered: 2`)
		wantDone(t, pressed)
	})
}

func TestArmedOKOutlastsAReconnectionWithNothingToResend(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		down := start(func() error { return c.Key(t.Context(), pb.Button_BUTTON_OK, pb.KeyPhase_KEY_PHASE_DOWN) })
		l.say(`answered: 1 ok_armed: true`)
		wantDone(t, down)
		l.drop()
		if _, hello := s.accept(); !hello.GetResume().GetOkArmed() || hello.GetResume().GetResendThrough() != 1 {
			t.Errorf("resumed with %v", hello.GetResume())
		}
	})
}

func TestClientGivesUpAfterItsPatience(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a", "b"), "")
		s.takeDown("a", "b")
		since := time.Now()
		l.drop()
		if err := <-press(c); err == nil || !strings.Contains(err.Error(), "connection refused") {
			t.Errorf("got %v", err)
		}
		wantElapsed(t, since, 30*time.Second, 31*time.Second)
		if tried := strings.Join(s.tried, ""); tried != "a"+strings.Repeat("ba", len(tried)/2) || len(tried) < 60 || len(tried) > 140 {
			t.Errorf("tried %s, want each in turn, once or twice a second", tried)
		}
	})
}

func TestInputThatBreaksEveryConnectionIsNotResentForEver(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		since, pressed := time.Now(), press(c)
		for {
			<-l.received
			l.drop()
			select {
			case l = <-s.links:
				<-l.received
				l.say(`welcome {}`, firstView)
			case err := <-pressed:
				if wantElapsed(t, since, 30*time.Second, 31*time.Second); err == nil {
					t.Error("the input succeeded")
				}
				return
			}
		}
	})
}

func TestFinalCloseCodeStopsTheClient(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		l.close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER)
		_, err := c.Await(t.Context(), func(*pb.View) bool { return false })
		want := client.CloseError{Code: pb.CloseCode_CLOSE_CODE_TAKEN_OVER, Reason: "because"}
		if got, ok := errors.AsType[*client.CloseError](err); !ok || *got != want {
			t.Errorf("got %v", err)
		}
		if len(s.tried) != 1 {
			t.Errorf("tried %v", s.tried)
		}
	})
}

func TestRestartIsFollowedAtOnceAndAShortOutageClosely(t *testing.T) {
	for outage := time.Duration(0); outage < 3*time.Second; outage += 250 * time.Millisecond {
		scripted(t, func(t *testing.T, s *script) {
			_, l, _ := s.connect(s.options("a"), "")
			since, late := time.Now(), 30*time.Millisecond
			if outage > 0 {
				late = 500 * time.Millisecond
				s.takeDown("a")
				time.AfterFunc(outage, func() { s.takeDown() })
			}
			l.close(pb.CloseCode_CLOSE_CODE_RESTARTING)
			s.accept()
			wantElapsed(t, since, outage, outage+late)
		})
	}
}

func TestAPersonsKeysAreNotSentLate(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), ``)
		_ = c.SendKey(pb.Button_BUTTON_LEFT, pb.KeyPhase_KEY_PHASE_DOWN)
		<-l.received
		time.Sleep(3 * time.Second)
		l.drop()
		l, hello := s.accept()
		if resume := hello.GetResume(); c.Connected() || resume.GetResendThrough() != 0 || len(resume.GetHeld()) != 1 {
			t.Errorf("connected %v, with %v", c.Connected(), resume)
		}
		l.say(`welcome {}`, `view {screen {id: 8}}`)
		l.expectNothing()
		if !c.Connected() {
			t.Error("the view did not count as a connection")
		}
		_ = c.SendKey(pb.Button_BUTTON_LEFT, pb.KeyPhase_KEY_PHASE_UP)
		l.expect(`input {seq: 2 screen: 8 key {button: BUTTON_LEFT phase: KEY_PHASE_UP}}`)
	})
}

func TestAClientThatIsTurnedAwaySaysWhy(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		var told []client.CloseError
		options := s.options("a")
		options.Waiting = func(cause *client.CloseError) { told = append(told, *cause) }
		var c *client.Client
		dialled := start(func() (err error) {
			c, err = client.Dial(t.Context(), options)
			return err
		})
		turnAway := func() {
			for range 2 {
				l, _ := s.accept()
				l.close(pb.CloseCode_CLOSE_CODE_OVER_LIMIT)
			}
		}
		admit := func() *link {
			l, _ := s.accept()
			l.say(`welcome {}`, firstView)
			return l
		}
		want := client.CloseError{Code: pb.CloseCode_CLOSE_CODE_OVER_LIMIT, Reason: "because"}

		turnAway()
		l := admit()
		wantDone(t, dialled)
		defer c.Close()
		l.drop()
		turnAway()
		if got := c.TurnedAway(); got == nil || *got != want {
			t.Errorf("while reconnecting: got %v", got)
		}
		admit()
		if got := c.TurnedAway(); got != nil {
			t.Errorf("once connected: got %v", got)
		}
		if len(told) != 1 || told[0] != want {
			t.Errorf("while dialling it was told %v", told)
		}
	})
}
