package webhook

import (
	"math"
	"strings"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// gameData is the data of game.started. Its fields are spelled as the API's are, and only grow.
type gameData struct {
	ID          string               `json:"id"`
	Mode        string               `json:"mode"`
	Variant     string               `json:"variant,omitempty"`
	DFEN        string               `json:"dfen,omitempty"`
	TimeControl *archive.TimeControl `json:"timeControl,omitempty"`
	Doubling    bool                 `json:"doubling"`
	Listed      bool                 `json:"listed"`
	Rated       bool                 `json:"rated"`
	White       *seatData            `json:"white,omitempty"`
	Black       *seatData            `json:"black,omitempty"`
}

// resultData is the data of game.finished.
type resultData struct {
	gameData
	Result        string         `json:"result"`
	Termination   string         `json:"termination"`
	Turns         uint32         `json:"turns"`
	Points        uint32         `json:"points,omitempty"`
	RatingChanges *ratingChanges `json:"ratingChanges,omitempty"`
}

type ratingChanges struct {
	White int32 `json:"white"`
	Black int32 `json:"black"`
}

type seatData struct {
	ID      string `json:"id,omitempty"`
	Name    string `json:"name"`
	Rating  int    `json:"rating,omitempty"`
	Bot     string `json:"bot,omitempty"`
	Program bool   `json:"program,omitempty"`
}

func describeGame(game stage.Summary) gameData {
	setup := game.Setup
	data := gameData{
		ID: game.ID, Mode: strings.ToLower(strings.TrimPrefix(setup.GetMode().String(), "MODE_")),
		Variant: setup.GetVariant().GetId(), DFEN: setup.GetPosition(),
		Doubling: setup.GetDoubling(), Listed: setup.GetListed(), Rated: setup.GetRated(),
		White: describeSeat(game.White, setup), Black: describeSeat(game.Black, setup),
	}
	if control := setup.GetTimeControl(); control != nil {
		data.TimeControl = &archive.TimeControl{Initial: control.GetInitialSeconds(), Increment: control.GetIncrementSeconds()}
	}
	return data
}

func describeResult(game stage.Summary, settled *stored.Settled) resultData {
	data := resultData{
		gameData: describeGame(game), Result: replay.Score(game.Result), Termination: archive.Termination(game.Result),
		Turns: game.Turn, Points: game.Points,
	}
	if data.Rated {
		data.RatingChanges = &ratingChanges{settled.GetWhiteChange(), settled.GetBlackChange()}
	}
	return data
}

// describeSeat returns nil for a seat that nobody took.
func describeSeat(o *stored.Occupant, setup *stored.Setup) *seatData {
	if o == nil {
		return nil
	}
	seat := &seatData{Name: o.GetName(), Bot: o.Level(), Program: o.GetProgram()}
	if o.Owner() != stored.NoPlayer {
		seat.ID = o.Owner()
	}
	if setup.GetRated() {
		seat.Rating = int(math.Round(o.GetRating().GetValue()))
	}
	return seat
}
