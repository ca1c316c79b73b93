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

// tester is the operator of a subject.
type tester struct {
	ctx  context.Context
	run  subject
	web  *http.Client
	keys chan string
	quit func()
}

func (o *tester) Connect() {
	ctx, cancel := context.WithCancel(o.ctx)
	var running sync.WaitGroup
	running.Go(func() { o.run(ctx, o.web, o.keys) })
	o.quit = func() {
		cancel()
		running.Wait()
	}
}

func (o *tester) Restart() {
	o.quit()
	o.Connect()
}

func (o *tester) Press(_ string, keys ...string) {
	for _, key := range keys {
		o.keys <- key
	}
}

// try plays one scenario on a fake clock.
func try(t *testing.T, scenario Scenario, run subject) (result Result) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		listener := pipes{make(chan net.Conn), ctx.Done()}
		operator := &tester{ctx: ctx, run: run, web: &http.Client{Transport: &http.Transport{DialContext: listener.dial}}, keys: make(chan string, 16)}
		stage := NewStage(operator, programPatience)
		server := &http.Server{Handler: stage, ReadHeaderTimeout: replyTime} // without the TV client, which is slow to prepare
		go server.Serve(listener)                                            //nolint:errcheck // it ends when it is closed
		result = stage.Play(ctx, scenario)
		cancel()
		server.Close()
		stage.Close()
		operator.quit()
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
	var saved string
	return func(ctx context.Context, web *http.Client, keys <-chan string) {
		if device, err := client.Dial(ctx, client.Options{URLs: []string{"ws://stage/ws"}, HTTPClient: web, JSON: json, Token: saved}); err == nil {
			defer device.Close()
			use(ctx, device, keys)
			saved = device.Token()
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
			if result := try(t, scenario, run); result.Fault != nil || name != "the terminal" && result.Notes != nil {
				t.Errorf("%s, %s: %v %v", name, scenario.Name, result.Fault, result.Notes)
			}
		}
	}
}

// verdict is a scenario's name and the start of what it finds.
type verdict struct{ scenario, finding string }

func verdicts() map[flaw]verdict {
	all := map[flaw]verdict{
		noSubprotocol:    {"greeting", "It offered no subprotocol"},
		noHello:          {"greeting", "Its first message was not a Hello"},
		greetsTwice:      {"greeting", "It sent a second Hello"},
		binaryFrames:     {"greeting", "It sent a frame that cannot be read: it is text where"},
		noEcho:           {"greeting", "It did not echo"},
		noSeed:           {"greeting", "Optional: It sent no seed"},
		noCommitment:     {"greeting", "Its seed would be ignored"},
		longSeed:         {"greeting", "Its seed would be ignored"},
		noToken:          {"token", "It came back without its token"},
		blanksToken:      {"token", "It forgot its token when a Welcome had none"},
		keepsFirstToken:  {"token", "It did not take the new token"},
		tokenInURL:       {"token", "Its token is in the URL"},
		neverReconnects:  {"token", "It did not reconnect"},
		waitsForEver:     {"silent-server", "It was still waiting"},
		impatient:        {"silent-server", "It gave up"},
		noPhase:          {"keys", "A key had no phase"},
		noScreen:         {"keys", "A key did not name the screen"},
		ignoresFocus:     {"keys", "A key did not quote the latest revision"},
		neverReleases:    {"held-key", "A key went down and never came up"},
		noDown:           {"held-key", "A key began with KEY_PHASE_REPEAT"},
		noRepeats:        {"held-key", "Optional: A held arrow did not repeat"},
		strict:           {"unknown-fields", "It closed the socket"},
		skipsUnknown:     {"unknown-fields", "A key did not name the screen"},
		noResume:         {"dropped-connection", "Optional: It did not resume"},
		changesRun:       {"dropped-connection", "It resumed under another run"},
		countsAgain:      {"dropped-connection", "An input had the number 1, after 2"},
		answeredByBeats:  {"dropped-connection", "Resume.answered is not the last"},
		noBookmark:       {"dropped-connection", "Its Resume does not hold"},
		breaksItsPromise: {"dropped-connection", "It did not send again"},
		noHeld:           {"dropped-while-held", "Its Resume did not list"},
		losesRelease:     {"dropped-while-held", "A key that it resumed as held never came up"},
		resendsLate:      {"dropped-for-long", "Optional: It would send a key again"},
		hammers:          {"back-off", "It tried 15 times"},
		triesOnce:        {"back-off", "It stopped trying"},
		tokenInMemory:    {"restart", "Optional: It was started again without its token"},
	}
	for _, scenario := range closings() {
		finding := "It did not reconnect after close code"
		if strings.HasPrefix(scenario.Name, "close-40") {
			finding = "It reconnected by itself"
		}
		all[misreads+flaw(scenario.Name)] = verdict{scenario.Name, finding}
	}
	return all
}

func TestEachFlawIsNamedByItsScenario(t *testing.T) {
	for _, scenario := range Scenarios() {
		proved := false
		for flaw, want := range verdicts() {
			if want.scenario != scenario.Name {
				continue
			}
			got := "nothing"
			if result := try(t, scenario, flawed(flaw)); result.Fault != nil {
				got = result.Fault.What
			} else if len(result.Notes) > 0 {
				got = "Optional: " + result.Notes[0].What
			}
			if proved = true; !strings.HasPrefix(got, want.finding) {
				t.Errorf("%s, %s: got %q, want %q", scenario.Name, flaw, got, want.finding)
			}
		}
		if !proved {
			t.Errorf("no flawed client proves %s", scenario.Name)
		}
	}
}
