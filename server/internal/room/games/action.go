package games

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Action is a move as viewers are shown it.
type Action struct {
	*pb.Action
	// Words are what Spoken says in English. Other languages are worded from them.
	Words text.Text
}

// Narrated gives an action its words.
func Narrated(action *pb.Action, words text.Text) Action {
	action.Spoken = words.Wire()
	return Action{action, words}
}
