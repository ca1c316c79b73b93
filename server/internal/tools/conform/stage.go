// Package conform plays the server's part in scripted scenarios, and says what
// the client at the other end gets wrong.
package conform

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

// Operator works the client under test: a person, or a program's standard input.
type Operator interface {
	// Connect has the client connect, which it is not trying to do by itself.
	Connect()
	// Restart ends the client, and starts it again.
	Restart()
	// Press has it send keys, given both in words and as `rollroom keys` reads them.
	Press(task string, keys ...string)
}

// Stage is the /ws of one client. It plays one scenario at a time.
type Stage struct {
	operator Operator
	patience time.Duration // for the operator
	arrivals chan *link

	// What the client has shown of itself, which outlasts a scenario.
	run, seq  uint32
	screens   uint32
	returning bool // it has been asked to reconnect
}

// maxWaiting is how many sockets may wait for a scenario to take them.
const maxWaiting = 8

// NewStage returns a stage whose operator may take so long over each task.
func NewStage(operator Operator, patience time.Duration) *Stage {
	return &Stage{operator: operator, patience: patience, arrivals: make(chan *link, maxWaiting)}
}

// ServeHTTP takes a socket from any origin, since it has nothing to protect.
func (s *Stage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{binaryProtocol, jsonProtocol}, InsecureSkipVerify: true})
	if err != nil {
		return
	}
	l := newLink(socket, r.URL.String())
	select {
	case s.arrivals <- l:
	default:
		l.cut()
	}
}

// Close cuts off the sockets that no scenario took.
func (s *Stage) Close() {
	for len(s.arrivals) > 0 {
		(<-s.arrivals).cut()
	}
}

// Finding is something that a client did, and what to do about it.
type Finding struct{ What, Mend string }

// Result is the outcome of one scenario.
type Result struct {
	// Fault is nil if the client passed.
	Fault *Finding
	// Notes are on optional parts that it lacks.
	Notes []Finding
	// Log is the end of a program's standard error.
	Log string
}

// Play runs a scenario from a greeting on, and then asks the client to reconnect.
func (s *Stage) Play(ctx context.Context, scenario Scenario) Result {
	t := &take{Stage: s, ctx: ctx, title: scenario.Name}
	if !s.returning {
		s.operator.Connect()
	}
	if t.arrive(s.patience, "No client connected.", "Open a WebSocket to the address given.") {
		t.welcome()
		scenario.play(t)
	}
	if s.returning = t.link != nil; s.returning {
		t.link.close(restarting)
	}
	return t.Result
}
