package conform

import (
	"fmt"
	"maps"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// silenceTime is when a client should give up. It is allowed a third more, or less.
	silenceTime = 15 * time.Second
	// stayAwayTime is long enough for any client that means to reconnect.
	stayAwayTime = 2 * time.Second
	// An outage of outageTime may see maxAttempts.
	outageTime  = 2 * time.Second
	maxAttempts = 15

	reconnect = "Reconnect, with back-off, after every close but those from 4000 to 4099."
)

// returns waits for the client to reconnect by itself, as the same device.
func (t *take) returns(what string) bool {
	return t.arrive(replyTime, what, reconnect) &&
		t.require(t.hello.GetToken() == token, "It came back without its token, as a stranger.", keepToken)
}

// closings covers each close code, and an unknown one of either range.
func closings() (scenarios []Scenario) {
	codes := append(slices.Collect(maps.Keys(pb.CloseCode_name)), 4099, 4199)
	slices.Sort(codes)
	for _, code := range slices.Backward(codes[1:]) {
		scenarios = append(scenarios, Scenario{Name: fmt.Sprint("close-", code), play: func(t *take) { closing(t, pb.CloseCode(code)) }})
	}
	return scenarios
}

func closing(t *take, code pb.CloseCode) {
	if t.catchUp(stayOpen); t.Fault != nil {
		return
	}
	if t.link.close(code); code >= restarting {
		t.returns(fmt.Sprintf("It did not reconnect after close code %d.", code))
		return
	}
	t.link = t.knock(stayAwayTime)
	t.require(t.link == nil, fmt.Sprintf("It reconnected by itself after close code %d. Two such clients would take a seat from each other for ever.", code),
		"After a code from 4000 to 4099, say why, and reconnect only when a person asks.")
}

func silentServer(t *take) {
	t.show("The server now falls silent for 15 s.")
	t.catchUp(stayOpen)
	start := time.Now()
	t.quiet = true
	_, open := t.serve(silenceTime*4/3, func(*pb.ClientMessage) bool { return len(t.arrivals) > 0 })
	t.require(!open || len(t.arrivals) > 0, "It was still waiting after 20 s of silence.", "Drop a socket that has brought no frame for 15 s.")
	t.require(time.Since(start) > silenceTime*2/3, "It gave up on the server in under 10 s.", "Heartbeats are 5 s apart: wait 15 s.")
	t.link.cut()
	t.returns("It did not reconnect after the silence.")
}

func backOff(t *take) {
	t.catchUp(stayOpen)
	attempts := 0
	for start := time.Now(); t.Fault == nil && time.Since(start) < outageTime; attempts++ {
		t.require(attempts < maxAttempts, fmt.Sprintf("It tried %d times in under 2 s.", maxAttempts), "Wait longer after each attempt that brings no view, with some randomness.")
		t.link.close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE)
		t.returns("It stopped trying while the server was unavailable.")
	}
}
