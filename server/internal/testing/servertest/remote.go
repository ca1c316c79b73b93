package servertest

import (
	"slices"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// The keys of a remote.
const (
	Up    = pb.Button_BUTTON_UP
	Down  = pb.Button_BUTTON_DOWN
	Left  = pb.Button_BUTTON_LEFT
	Right = pb.Button_BUTTON_RIGHT
	OK    = pb.Button_BUTTON_OK
	Back  = pb.Button_BUTTON_BACK
	Menu  = pb.Button_BUTTON_MENU
)

// maxRows is more than any list has.
const maxRows = 64

// Key returns an input of one key event.
func Key(button pb.Button, phase pb.KeyPhase) *pb.Input {
	return &pb.Input{Kind: &pb.Input_Key{Key: &pb.Key{Button: button, Phase: phase}}}
}

// Try presses a key, and returns why it was refused.
func (tv *TV) Try(button pb.Button) pb.Reason {
	return tv.Send(Key(button, pb.KeyPhase_KEY_PHASE_PRESS))
}

// Press presses keys, and fails the test if one is refused.
func (tv *TV) Press(buttons ...pb.Button) {
	tv.t.Helper()
	for _, button := range buttons {
		if reason := tv.Try(button); reason != Accepted {
			tv.t.Fatalf("%v was refused with %v on %v", button, reason, tv.Screen())
		}
	}
}

// Screen returns the top screen.
func (tv *TV) Screen() *pb.Screen { return tv.View().GetScreen() }

// Table returns the game that is showing, or nil.
func (tv *TV) Table() *pb.Table { return tv.View().GetTable() }

// Row returns the row in sight whose label has that id, or nil.
func (tv *TV) Row(id string) *pb.Row {
	if at := tv.rowIndex(id); at >= 0 {
		return tv.Screen().GetRows()[at]
	}
	return nil
}

func (tv *TV) rowIndex(id string) int {
	return slices.IndexFunc(tv.Screen().GetRows(), func(r *pb.Row) bool { return r.GetLabel().GetId() == id })
}

// Focus moves to the first row whose label has that id, with the arrows.
func (tv *TV) Focus(id string) {
	tv.t.Helper()
	for range maxRows {
		screen, to := tv.Screen(), tv.rowIndex(id)
		at, width := int(screen.GetFocusedRow()), max(int(screen.GetColumns()), 1)
		switch {
		case screen.FocusedRow == nil || to < 0 || at/width < to/width:
			tv.Press(Down)
		case at/width > to/width:
			tv.Press(Up)
		case at != to:
			tv.Press(Right)
		default:
			return
		}
	}
	tv.t.Fatalf("no row %s on %v", id, tv.Screen())
}

// Choose focuses each row in turn and presses OK on it.
func (tv *TV) Choose(ids ...string) {
	tv.t.Helper()
	for _, id := range ids {
		tv.Focus(id)
		tv.Press(OK)
	}
}

// Type enters a code on the keypad, and returns why its last digit was refused.
func (tv *TV) Type(code string) (reason pb.Reason) {
	tv.t.Helper()
	for _, digit := range code {
		tv.Focus("key." + string(digit))
		reason = tv.Try(OK)
	}
	return reason
}

// Expect fails the test unless the screen has that name, and each of the texts
// is the id of something on it or a part of its wording.
func (tv *TV) Expect(screen string, texts ...string) {
	tv.t.Helper()
	if tv.Screen().GetName() != screen {
		tv.t.Fatalf("want the screen %s, got %v", screen, tv.Screen())
	}
	for _, text := range texts {
		if !tv.Shows(text) {
			tv.t.Fatalf("want %q on %v", text, tv.Screen())
		}
	}
}

// Shows reports whether text is the id of something on the screen, or a part of its wording.
func (tv *TV) Shows(text string) bool {
	screen := tv.Screen()
	all := append([]*pb.Text{screen.GetTitle(), screen.GetPrompt(), screen.GetNotice()}, screen.GetBody()...)
	for _, row := range screen.GetRows() {
		all = append(all, row.GetLabel(), row.GetValue(), row.GetDetail())
	}
	return slices.ContainsFunc(all, func(t *pb.Text) bool { return t.GetId() == text || strings.Contains(t.GetText(), text) })
}

// Create asks for a game, as a script would, and returns why it was refused.
func (tv *TV) Create(game *pb.Create) pb.Reason {
	return tv.Send(&pb.Input{Kind: &pb.Input_Create{Create: game}})
}

// Join follows a link to a seat, and returns why it was refused.
func (tv *TV) Join(code string) pb.Reason {
	return tv.Send(&pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: code}}})
}

// Watch follows a link to a game's code or id, and returns why it was refused.
func (tv *TV) Watch(game string) pb.Reason {
	return tv.Send(&pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: game}}})
}

// Configure changes settings, as a script would, and returns why it was refused.
func (tv *TV) Configure(settings *pb.Configure) pb.Reason {
	return tv.Send(&pb.Input{Kind: &pb.Input_Configure{Configure: settings}})
}
