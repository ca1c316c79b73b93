package conform

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/clients/terminal"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// pipes is a listener inside a bubble.
type pipes struct {
	conns  chan net.Conn
	closed <-chan struct{}
}

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}
func (pipes) Close() error   { return nil }
func (pipes) Addr() net.Addr { return &net.UnixAddr{} }

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.conns <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// subject runs a client until ctx ends.
type subject func(ctx context.Context, web *http.Client, keys <-chan string)

type typist chan string

func (typist) Connect() {}
func (t typist) Press(_ string, keys ...string) {
	for _, key := range keys {
		t <- key
	}
}

// try plays one scenario on a fake clock.
func try(t *testing.T, scenario Scenario, run subject) (result Result) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		keys, listener := make(typist, 16), pipes{make(chan net.Conn), ctx.Done()}
		stage := NewStage(keys, programPatience)
		stop := stage.serve(listener)
		var running sync.WaitGroup
		running.Go(func() { run(ctx, &http.Client{Transport: &http.Transport{DialContext: listener.dial}}, keys) })
		result = stage.Play(ctx, scenario)
		cancel()
		stop()
		running.Wait()
		time.Sleep(time.Minute) // for the libraries' own timers
	})
	return result
}

func keyOf(word string) *pb.Key {
	phase := map[byte]pb.KeyPhase{'+': pb.KeyPhase_KEY_PHASE_DOWN, '=': pb.KeyPhase_KEY_PHASE_REPEAT, '-': pb.KeyPhase_KEY_PHASE_UP}[word[0]]
	if phase == 0 {
		phase = pb.KeyPhase_KEY_PHASE_PRESS
	}
	return &pb.Key{Button: pb.Button(pb.Button_value["BUTTON_"+strings.ToUpper(strings.TrimLeft(word, "+=-"))]), Phase: phase}
}

func eachKey(ctx context.Context, keys <-chan string, press func(*pb.Key)) {
	for {
		select {
		case word := <-keys:
			press(keyOf(word))
		case <-ctx.Done():
			return
		}
	}
}

func withSDK(json bool, use func(context.Context, *client.Client, <-chan string)) subject {
	return func(ctx context.Context, web *http.Client, keys <-chan string) {
		if device, err := client.Dial(ctx, client.Options{URLs: []string{"ws://stage/ws"}, HTTPClient: web, JSON: json}); err == nil {
			defer device.Close()
			use(ctx, device, keys)
		}
	}
}

func sendKeys(ctx context.Context, device *client.Client, keys <-chan string) {
	eachKey(ctx, keys, func(key *pb.Key) { _ = device.SendKey(key.GetButton(), key.GetPhase()) })
}

func typeInTerminal(ctx context.Context, device *client.Client, keys <-chan string) {
	screen, keyboard := io.Pipe()
	go func() {
		defer keyboard.Close()
		eachKey(ctx, keys, func(key *pb.Key) {
			if key.GetPhase() == pb.KeyPhase_KEY_PHASE_DOWN || key.GetPhase() == pb.KeyPhase_KEY_PHASE_PRESS {
				_, _ = io.WriteString(keyboard, []string{"", "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[C", "\r"}[key.GetButton()])
			}
		})
	}()
	_ = terminal.Run(ctx, device, screen, io.Discard)
	screen.Close()
}

func TestOurClientsPass(t *testing.T) {
	for name, run := range map[string]subject{
		"the SDK": withSDK(false, sendKeys), "the SDK in JSON": withSDK(true, sendKeys),
		"the terminal": withSDK(false, typeInTerminal), "the model without a flaw": flawed(""),
	} {
		for _, scenario := range Scenarios() {
			if result := try(t, scenario, run); result.Fault != nil || strings.HasPrefix(name, "the SDK") && result.Notes != nil {
				t.Errorf("%s, %s: %v %v", name, scenario.Name, result.Fault, result.Notes)
			}
		}
	}
}

func TestEachFlawIsNamed(t *testing.T) {
	for flaw, want := range map[flaw]string{
		noSubprotocol:    "greeting: It offered no subprotocol",
		noHello:          "greeting: Its first message was not a Hello",
		binaryFrames:     "greeting: It sent a frame that cannot be read: it is text where",
		noEcho:           "greeting: It did not echo",
		waitsForEver:     "silent-server: It was still waiting",
		impatient:        "silent-server: It gave up",
		forgetsToken:     "silent-server: It came back without its token",
		tokenInURL:       "silent-server: Its token is in the URL",
		noScreen:         "keys: A key did not name the screen",
		ignoresFocus:     "keys: A key did not quote the latest revision",
		neverReleases:    "held-key: A key went down and never came up",
		strict:           "unknown-fields: It closed the socket",
		countsAgain:      "dropped-connection: An input had the number 1, after 1",
		noBookmark:       "dropped-connection: Its Resume does not hold",
		breaksItsPromise: "dropped-connection: It did not send again",
		noHeld:           "dropped-while-held: Its Resume did not list",
		hammers:          "back-off: It tried 15 times",
		neverReconnects:  "silent-server: It did not reconnect",
		alwaysReconnects: "close-4099: It reconnected by itself",
	} {
		got := "no fault"
		for _, scenario := range Scenarios() {
			if fault := try(t, scenario, flawed(flaw)).Fault; fault != nil {
				got = scenario.Name + ": " + fault.What
				break
			}
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", flaw, got, want)
		}
	}
}
