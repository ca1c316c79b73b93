package rest

import (
	"strings"

	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// participant is who has a side. Answers are built field by field, never from a stored
// message as it is, so that nothing secret can join them unnoticed.
type participant struct {
	ID          string `json:"id,omitempty" doc:"The player's id. A bot and a deleted player have none."`
	Name        string `json:"name"`
	Picture     string `json:"picture,omitempty"`
	Rating      int    `json:"rating,omitempty"`
	Provisional bool   `json:"provisional,omitempty" doc:"The rating rests on few games."`
	Bot         string `json:"bot,omitempty" doc:"The level of one of the server's bots."`
	Program     bool   `json:"program,omitempty" doc:"The player says that a program plays for them."`
}

func participantOf(seat *stored.Occupant) participant {
	p := participant{Name: seat.GetName(), Picture: seat.GetPicture(), Bot: seat.Level(), Program: seat.GetProgram()}
	if owner := seat.Owner(); owner != stored.NoPlayer {
		p.ID = owner
	}
	if seat.GetRating() != nil {
		p.Rating, p.Provisional = int(seat.GetRating().Rounded()), rating.Provisional(seat.GetRating())
	}
	return p
}

// Terms are how a game was set up. They are embedded in live games and finished ones.
type Terms struct {
	Mode        string      `json:"mode" doc:"online, bot or hot_seat."`
	Variant     string      `json:"variant,omitempty" doc:"The id of a game other than Dice Chess."`
	TimeControl *clockTerms `json:"timeControl,omitempty"`
	Doubling    bool        `json:"doubling"`
	Rated       bool        `json:"rated"`
	Listed      bool        `json:"listed" doc:"The game is public."`
}

type clockTerms struct {
	InitialSeconds   uint32 `json:"initialSeconds"`
	IncrementSeconds uint32 `json:"incrementSeconds"`
}

func termsOf(setup *stored.Setup) Terms {
	terms := Terms{
		Mode: strings.ToLower(strings.TrimPrefix(setup.GetMode().String(), "MODE_")), Variant: setup.GetVariant().GetId(),
		Doubling: setup.GetDoubling(), Rated: setup.GetRated(), Listed: setup.GetListed(),
	}
	if control := setup.GetTimeControl(); control != nil {
		terms.TimeControl = &clockTerms{control.GetInitialSeconds(), control.GetIncrementSeconds()}
	}
	return terms
}
