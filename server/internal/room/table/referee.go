package table

import (
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// referee turns what a player does into events. It changes nothing.
type referee struct {
	match  *match
	offers *offers
}

// sit gives a player a seat. held is the side that they already have, if any.
func (r *referee) sit(held pb.Side, c stage.Command) ([]*stored.Event, error) {
	switch {
	case r.match.result != nil:
		return nil, text.ErrNoGame
	case r.match.booking() != nil:
		return r.match.takeBookedSeat(held, c)
	case held != games.Nobody:
		return nil, nil
	case r.match.openSeat() == games.Nobody:
		return nil, stage.ErrSeatsTaken
	default:
		return []*stored.Event{seated(r.match.openSeat(), c.Occupant)}, nil
	}
}

// turnDown ends a game that waits for the player who declines it.
func (r *referee) turnDown(player string) ([]*stored.Event, error) {
	invited := player == r.match.created.GetInvited() || r.match.booking().SideOf(player) != games.Nobody
	if player == "" || !invited || r.match.phase() != pb.Phase_PHASE_WAITING {
		return nil, stage.ErrNotNow
	}
	events := ended(games.Nobody, pb.Ending_ENDING_ABORTED)
	events[0].TurnedDown = true
	return events, nil
}

func seated(side pb.Side, occupant *stored.Occupant) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Seated{Seated: &stored.Seated{Side: side, Occupant: occupant}}}
}

// advance rolls, or hands the turn over. Offline, handing over to a person also
// rolls for them, unless they could double first.
func (r *referee) advance() ([]*stored.Event, error) {
	if r.match.game.NeedsRoll() {
		return r.roll(), nil
	}
	next, err := r.match.game.Pass()
	if err != nil {
		return nil, err
	}
	events := []*stored.Event{passed()}
	if next.Result() == nil && next.NeedsRoll() && !r.match.online() && !r.match.seat(next.Mover()).isBot() && !r.offers.holdsCube(next.Mover()) {
		events = append(events, r.roll()...)
	}
	return events, nil
}

// act plays a move. Online, for a bot and without dice, a turn that it completes passes by itself.
func (r *referee) act(name string) ([]*stored.Event, error) {
	next, action, err := r.match.game.Play(name)
	if errors.Is(err, games.ErrFailed) {
		return nil, err
	} else if err != nil {
		return nil, stage.ErrIllegal
	}
	events := []*stored.Event{{Kind: &stored.Event_Acted{Acted: &stored.Acted{Action: action.GetName()}}}}
	if next.Result() == nil && games.Dead(next) {
		return append(events, ended(games.Nobody, pb.Ending_ENDING_NO_PROGRESS)...), nil
	}
	if (r.match.online() || r.match.mover().isBot() || !r.match.hasDice()) && next.Result() == nil && len(next.Moves()) == 0 {
		events = append(events, passed())
	}
	return events, nil
}

func passed() *stored.Event {
	return &stored.Event{Kind: &stored.Event_Passed{Passed: &stored.Passed{}}}
}

func (r *referee) claim(side pb.Side) ([]*stored.Event, error) {
	if !r.match.mayClaim(side) {
		return nil, stage.ErrNotNow
	}
	return r.concede(games.Other(side), pb.Ending_ENDING_ABANDONED), nil
}
