package conform

import (
	"fmt"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	token = "conform-token-keep-me"
	// secondToken is what a server gives a client whose token it no longer knows.
	secondToken = "conform-token-keep-me-instead"

	keepToken = "Store Welcome.token when it is set, and send it in every Hello."
)

// keepsToken reconnects after each kind of Welcome: with a first token, with none, and with another.
func keepsToken(t *take) {
	t.wantToken(token, "It came back without its token, as a stranger.", keepToken)
	t.welcomeWith("")
	t.wantToken(token, "It forgot its token when a Welcome had none.", "A Welcome with no token accepts the one that was sent. Keep that.")
	t.welcomeWith(secondToken)
	t.wantToken(secondToken, "It did not take the new token of a later Welcome, so it would be a stranger each time.", keepToken)
	t.welcome()
	t.catchUp(stayOpen)
}

func (t *take) wantToken(want, what, mend string) {
	if t.catchUp(stayOpen); t.Fault != nil {
		return
	}
	t.link.close(restarting)
	if t.arrive(replyTime, fmt.Sprintf("It did not reconnect after close code %d.", restarting), reconnect) {
		t.require(t.hello.GetToken() == want, what, mend)
	}
}

// restart gives only a note, since a script may mean to be a new device each time.
func restart(t *take) {
	if t.catchUp(stayOpen); t.Fault != nil {
		return
	}
	t.operator.Restart()
	t.link.close(pb.CloseCode_CLOSE_CODE_TAKEN_OVER) // so that it does not come back before a person has restarted it
	if t.arrive(t.patience, "It did not connect when it was started again.", "Look in the client's own log for a crash.") {
		t.suggest(t.hello.GetToken() == token, "It was started again without its token, so its player loses name, rating and seat.",
			"Keep the token in a file, or in the platform's storage.")
		t.welcome()
	}
}
