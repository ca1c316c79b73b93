package rest

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// GameSettings are spelt as in the JSON of the protocol's Create. They are embedded in a body.
type GameSettings struct {
	DFEN        string     `json:"dfen,omitempty" maxLength:"256" doc:"The position to start from. Its dice are the first roll. For a variant it is a FEN."`
	Variant     string     `json:"variant,omitempty" maxLength:"200" doc:"The id of a game other than Dice Chess."`
	TimeControl *gameClock `json:"timeControl,omitempty" doc:"Without one there are no clocks."`
	Doubling    bool       `json:"doubling,omitempty" doc:"Play with the doubling cube. Only Dice Chess has it."`
	Listed      bool       `json:"listed,omitempty" doc:"List the game for anyone to watch."`
	Delay       uint32     `json:"broadcastDelaySeconds,omitempty" maximum:"900" doc:"How much later than the players spectators see the game."`
}

type gameClock struct {
	Initial   uint32 `json:"initialSeconds" minimum:"1" maximum:"10800"`
	Increment uint32 `json:"incrementSeconds,omitempty" maximum:"60" doc:"Added for each turn played."`
}

// setup returns the options of an online game, or a problem that names the field at fault.
func (g GameSettings) setup(offered variants.List, l *lobby.Lobby) (*stored.Setup, error) {
	setup := &stored.Setup{Mode: pb.Mode_MODE_ONLINE, Position: g.DFEN, Variant: offered.Find(g.Variant), Doubling: g.Doubling, Listed: g.Listed}
	setup.BroadcastDelaySeconds = g.Delay
	if c := g.TimeControl; c != nil {
		setup.TimeControl = &pb.TimeControl{InitialSeconds: c.Initial, IncrementSeconds: c.Increment}
	}
	switch {
	case g.Variant != "" && setup.GetVariant() == nil:
		return nil, invalid("body.variant", text.New("refusal.bad_variant").String())
	case g.Variant != "" && g.Doubling:
		return nil, invalid("body.doubling", text.New("refusal.variant_doubling").String())
	}
	err := l.Check(setup)
	if refusal, _ := text.RefusalOf(err); refusal.GetReason() == pb.Reason_REASON_BAD_POSITION {
		return nil, invalid("body.dfen", err.Error())
	}
	return setup, err
}

func settingsOf(setup *stored.Setup) GameSettings {
	settings := GameSettings{DFEN: setup.GetPosition(), Variant: setup.GetVariant().GetId(), Doubling: setup.GetDoubling(), Listed: setup.GetListed()}
	settings.Delay = setup.GetBroadcastDelaySeconds()
	if c := setup.GetTimeControl(); c != nil {
		settings.TimeControl = &gameClock{c.GetInitialSeconds(), c.GetIncrementSeconds()}
	}
	return settings
}
