package client_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestGreetingAndClose(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		options := s.options("a")
		options.Token, options.Name = "old", "tester 1"
		c, l, hello := s.connect(options, `token: "new"`)
		if hello.GetToken() != "old" || hello.GetClient() != "tester 1" || hello.GetRun() == 0 || hello.GetResume() != nil {
			t.Errorf("the hello is %v", hello)
		}
		if got := c.Token(); got != "new" {
			t.Errorf("the token is %q", got)
		}

		unanswered := press(c)
		<-l.received
		c.Close()
		if <-l.received; websocket.CloseStatus(l.ended) != websocket.StatusNormalClosure {
			t.Errorf("the socket ended with %v", l.ended)
		}
		if during, after := <-unanswered, <-press(c); !errors.Is(during, client.ErrClosed) || !errors.Is(after, client.ErrClosed) {
			t.Errorf("inputs failed with %v and %v", during, after)
		}
	})
}

func TestDialFailsAtOnceWithoutAServer(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		s.takeDown("a", "b")
		since := time.Now()
		_, err := client.Dial(t.Context(), s.options("a", "b"))
		if err == nil || !strings.Contains(err.Error(), "ws://a/ws") || strings.Count(err.Error(), "connection refused") != 2 {
			t.Errorf("got %v", err)
		}
		wantElapsed(t, since, 0, 0)
		if _, err := client.Dial(t.Context(), s.options()); err == nil {
			t.Error("dialled no URL")
		}
	})
}

func TestDialWaitsOutAnUnavailableServerUntilItsContextEnds(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		ctx, cancel := context.WithCancel(t.Context())
		dialled := start(func() error {
			_, err := client.Dial(ctx, s.options("a"))
			return err
		})
		for range 3 {
			l, _ := s.accept()
			l.close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE)
		}
		s.accept()
		cancel()
		if err := <-dialled; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestFocusFramesMergeIntoNewViews(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		before := c.View()
		var awaited *pb.View
		found := start(func() (err error) {
			awaited, err = c.Await(t.Context(), func(view *pb.View) bool { return view.GetFocus().GetInHand() != "" })
			return err
		})
		l.say(`focus {cursor: "d2"}`)
		wantWaiting(t, found)
		l.say(`focus {cursor: "d4" in_hand: "d2"}`)
		wantDone(t, found)
		wantMessage(t, awaited, `screen {id: 7} focus {cursor: "d4" in_hand: "d2"} bookmark: "mark"`)
		wantMessage(t, before.GetFocus(), `revision {position: 1} cursor: "e2"`)
	})
}

func TestUnknownFieldsAndKindsAreIgnored(t *testing.T) {
	for json, frame := range map[bool]string{false: "\x08\x01\x7a\x00", true: `{"answered":1,"fanfare":{}}`} {
		scripted(t, func(t *testing.T, s *script) {
			options := s.options("a")
			options.JSON = json
			c, l, _ := s.connect(options, "")
			pressed := press(c)
			l.expect(`input {seq: 1` + stamp + pressOK + `}`)
			l.sayRaw(frame)
			wantDone(t, pressed)
		})
	}
}

func TestHeartbeatsAreEchoedAndSilenceReconnects(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		_, l, _ := s.connect(s.options("a"), "")
		for range 5 {
			time.Sleep(5 * time.Second)
			l.say(`heartbeat {echo: 42}`)
			l.expect(`heartbeat {echo: 42}`)
		}
		since := time.Now()
		s.accept()
		wantElapsed(t, since, 15*time.Second, 15100*time.Millisecond)
	})
}

func TestSeedIsSentOnceForEachCommitment(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		_, l, _ := s.connect(s.options("a"), "")
		texts := map[string]bool{}
		for _, commitment := range []string{"aa", "bb"} {
			view := `view {wants_seed: true table {commitment: "` + commitment + `"}}`
			l.say(view, view)
			seed := (<-l.received).GetSeed()
			if text := seed.GetText(); seed.GetCommitment() != commitment || len(text) < 20 || len(text) > 64 || texts[text] {
				t.Errorf("the seed is %v", seed)
			}
			texts[seed.GetText()] = true
			l.expectNothing()
		}
	})
}
