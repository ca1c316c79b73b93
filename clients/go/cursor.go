package client

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Cursor returns the square on which to draw the frame, or "" for none. It is
// ahead of [Client.View] by the arrows that the server has yet to answer, up to
// the first input of another kind. Read it after each [Client.SendKey] and each
// new view.
func (c *Client) Cursor() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state.cursor()
}

// scene changes when the keys already on their way may be refused as stale.
type scene struct {
	game                  string
	screen, turn, actions uint32
}

func sceneOf(view *pb.View) scene {
	table := view.GetTable()
	return scene{table.GetGame(), view.GetScreen().GetId(), table.GetTurn(), table.GetActionCount()}
}

type cursorIn struct {
	scene  scene
	square string
}

// cursor follows the pending arrows through the view's table of targets.
func (s *state) cursor() string {
	showing := sceneOf(s.view)
	if s.answered < s.resent && s.foreseen.scene == showing {
		return s.foreseen.square // the view may show resent inputs already, and they would count twice
	}
	choices, square := s.view.GetChoices(), s.view.GetFocus().GetCursor()
	at := slices.IndexFunc(choices, func(choice *pb.Choice) bool { return choice.GetSquare() == square })
	if at < 0 || s.blurred || s.view.GetScreen().GetLayout() != pb.Layout_LAYOUT_BOARD {
		return square
	}
	keys := state{held: slices.Clone(s.held)}
	for _, next := range s.pending {
		key := next.input.GetKey()
		arrow := int(key.GetButton() - pb.Button_BUTTON_UP)
		if arrow < 0 || key.GetButton() > pb.Button_BUTTON_RIGHT {
			break
		}
		if key.GetPhase() != pb.KeyPhase_KEY_PHASE_UP {
			targets := choices[at].GetPress()
			if key.GetPhase() == pb.KeyPhase_KEY_PHASE_REPEAT || slices.Contains(keys.held, key.GetButton()) {
				targets = choices[at].GetRepeat()
			}
			if next.scene != showing || arrow >= len(targets) || targets[arrow] >= uint32(len(choices)) {
				break
			}
			at = int(targets[arrow])
		}
		keys.track(next.input)
	}
	return choices[at].GetSquare()
}
