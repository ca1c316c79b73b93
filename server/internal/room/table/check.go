package table

import (
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// checkEvent refuses an event that only a damaged log could hold. The game
// itself judges rolls, actions and passes.
func (m *match) checkEvent(event *stored.Event) error {
	if !namesSides(event) {
		return errors.New("it names no side")
	}
	switch event.GetKind().(type) {
	case *stored.Event_Created:
		if m.created != nil {
			return errors.New("the game has already been created")
		}
	case *stored.Event_Rolled, *stored.Event_Acted, *stored.Event_Passed, *stored.Event_Ended:
		if m.result != nil {
			return errors.New("the game is already over")
		}
	case *stored.Event_Answered:
		if m.offer == nil {
			return errors.New("there is no offer to answer")
		}
	}
	return nil
}

func namesSides(event *stored.Event) bool {
	valid := func(side pb.Side) bool { return side == games.White || side == games.Black }
	return (event.GetSender() == nil || valid(event.GetSender().GetSide())) &&
		(event.GetSeated() == nil || valid(event.GetSeated().GetSide())) &&
		(event.GetSeeded() == nil || valid(event.GetSeeded().GetSide())) &&
		(event.GetOffered() == nil || valid(event.GetOffered().GetBy()))
}
