package conform

import (
	"regexp"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Scenario is one script.
type Scenario struct {
	Name string
	play func(*take)
	// alone is for one that changes the token, which copies of a client may keep in one file.
	alone bool
}

// Scenarios returns them all. Those after which a person must reconnect the client come last.
func Scenarios() []Scenario {
	return append([]Scenario{
		{Name: "greeting", play: greeting},
		{Name: "token", play: keepsToken, alone: true},
		{Name: "silent-server", play: silentServer},
		{Name: "keys", play: keys},
		{Name: "held-key", play: heldKey},
		{Name: "unknown-fields", play: unknownFields},
		{Name: "dropped-connection", play: droppedConnection},
		{Name: "dropped-while-held", play: droppedWhileHeld},
		{Name: "dropped-for-long", play: droppedForLong},
		{Name: "back-off", play: backOff},
		{Name: "restart", play: restart},
	}, closings()...)
}

var validSeed = regexp.MustCompile(`^[ -~]{1,64}$`)

func greeting(t *take) {
	view := t.nextView("Nothing to do. Please wait.")
	t.view.WantsSeed = true
	t.send(view)
	t.catchUp(stayOpen)
	if t.seeded == nil {
		t.serve(time.Second, func(m *pb.ClientMessage) bool { return m.GetSeed() != nil })
	}
	t.suggest(t.seeded != nil, "It sent no seed, so its player has no share in the dice.", "Send a Seed when a view has wants_seed.")
	t.require(t.seeded == nil || t.seeded.GetCommitment() == t.view.GetTable().GetCommitment() && validSeed.MatchString(t.seeded.GetText()),
		"Its seed would be ignored.", "Copy Table.commitment into the Seed, with 1 to 64 random, printable ASCII characters.")
}

func keys(t *take) {
	t.show("Press OK.")
	t.ask("Press OK.", "ok")
	t.press(pb.Button_BUTTON_OK)

	t.show("Press Down.")
	t.view.Focus = &pb.Focus{Revision: &pb.Revision{Position: t.screens, Epoch: 0xC0FFEE00, Focus: 7}, Cursor: "g1"}
	t.send(&pb.ServerMessage{Answered: t.answered, Kind: &pb.ServerMessage_Focus{Focus: t.view.GetFocus()}})
	t.ask("Press Down.", "down")
	t.press(pb.Button_BUTTON_DOWN)
}

func heldKey(t *take) {
	const task = "Hold Right for a second, then let go."
	t.show(task)
	t.ask(task, "+right", "=right", "=right", "-right")
	t.suggest(len(t.press(pb.Button_BUTTON_RIGHT)) > 2,
		"A held arrow did not repeat, or came as separate presses, which wrap round the board.", "If the platform can tell, send DOWN, then REPEATs, then UP.")
}

func unknownFields(t *take) {
	t.catchUp(stayOpen)
	if t.Fault != nil {
		return
	}
	view := t.nextView("Press Left.")
	t.view.Screen.Name, t.view.Screen.Layout, t.view.Table.Phase = "later", unknownValue, unknownValue
	t.view.Choices = []*pb.Choice{{Square: "e2", Mark: unknownValue}}
	t.link.sendFromTheFuture(view)
	t.link.sendFromTheFuture(&pb.ServerMessage{Answered: t.answered})
	t.catchUp("Ignore the fields, kinds of message and enum values that you do not know.")
	t.ask("Press Left.", "left")
	t.press(pb.Button_BUTTON_LEFT)
}
