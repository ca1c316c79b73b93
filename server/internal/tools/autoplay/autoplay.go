// Package autoplay chooses a player's next raw key from nothing but a view. It
// knows no rules, and keeps no state.
package autoplay

import (
	"fmt"
	"hash/crc32"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Next returns the key to press, or false if the board is not waiting for this
// device. It captures with the piece in hand when it can, and otherwise plays at
// random. The same view always gives the same key. It leaves menus alone.
func Next(view *pb.View) (pb.Button, bool) {
	switch view.GetScreen().GetPrompt().GetId() {
	case "prompt.roll", "prompt.roll_or_double", "prompt.handoff":
		return pb.Button_BUTTON_OK, true
	case "prompt.option":
		return pb.Button_BUTTON_OK, view.GetScreen().GetLayout() == pb.Layout_LAYOUT_BOARD
	case "prompt.pick", "prompt.place":
		return steer(view)
	default:
		return pb.Button_BUTTON_UNSPECIFIED, false
	}
}

// steer returns the first arrow of a shortest way to the goal, and OK once there.
func steer(view *pb.View) (pb.Button, bool) {
	choices := view.GetChoices()
	from := slices.IndexFunc(choices, func(c *pb.Choice) bool { return c.GetSquare() == view.GetFocus().GetCursor() })
	if from < 0 {
		return pb.Button_BUTTON_UNSPECIFIED, false
	}
	firstKey := map[int]pb.Button{from: pb.Button_BUTTON_OK}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for arrow, index := range choices[at].GetPress() {
			to := int(index)
			if _, reached := firstKey[to]; reached || to >= len(choices) {
				continue
			}
			if firstKey[to] = firstKey[at]; at == from {
				firstKey[to] = pb.Button_BUTTON_UP + pb.Button(arrow)
			}
			queue = append(queue, to)
		}
	}
	if key, reached := firstKey[goal(view)]; reached {
		return key, true
	}
	return pb.Button_BUTTON_OK, true
}

// goal picks a choice by what arrows do not change, so it holds all the way there.
func goal(view *pb.View) int {
	choices, table := view.GetChoices(), view.GetTable()
	if capture := slices.IndexFunc(choices, func(c *pb.Choice) bool { return c.GetMark() == pb.Mark_MARK_CAPTURE }); capture >= 0 {
		return capture
	}
	lot := crc32.ChecksumIEEE(fmt.Append(nil, table.GetGame(), table.GetActionCount(), view.GetFocus().GetInHand()))
	return int(lot % uint32(len(choices)))
}
