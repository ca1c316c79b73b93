// Package screens has every screen, each in a file of its own. To add one, write
// its type, register it, and give it the row that opens it.
package screens

import (
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var say = text.New

// overGame is anywhere over a board.
const overGame = ui.OverMatch | ui.OverReview

// Explain shows why an effect was refused.
func Explain(c *ui.Context, effect ui.Effect, err error) {
	refusal, _ := text.RefusalOf(err)
	switch effect := effect.(type) {
	case *stage.Command:
		if (effect.Verb <= stage.Menu || effect.Verb == stage.Step) && refusal.GetReason() != pb.Reason_REASON_ROOM_FULL {
			return // the board already shows why
		}
	case ui.Join:
		if effect.Code != "" && errors.Is(err, stage.ErrSeatsTaken) && c.Game == nil {
			c.Keep(1)
			c.Open(SeatsTaken{Code: effect.Code})
			return
		}
	}
	if refusal.GetReason() == pb.Reason_REASON_BAD_POSITION { // the answer has the details, which can be long
		c.Notify(say("notice.bad_position"))
		return
	}
	c.Notify(text.Worded(refusal.GetText()))
}
