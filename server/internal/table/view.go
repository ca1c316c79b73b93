package table

import (
	"math"
	"slices"
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/fairdice"
	"github.com/rollroom/rollroom/server/internal/rating"
	"github.com/rollroom/rollroom/server/internal/rules"
)

// CodeLife is how long after a game's creation its code leads to it.
const CodeLife = 24 * time.Hour

// view returns what every viewer may see. No secret, seed or device id is in it.
func (t *Table) view(now time.Time) *pb.Table {
	view := &pb.Table{
		Game:        t.id,
		Mode:        t.setup.GetMode(),
		Phase:       t.phase(),
		Board:       t.game.Board(),
		Mover:       t.game.Mover(),
		Turn:        t.history.turn,
		Dice:        t.history.dice,
		DiceSide:    t.history.diceSide,
		LastActions: slices.Clip(t.history.lastActions),
		ActionCount: t.history.actions,
		White:       t.player(rules.White, now),
		Black:       t.player(rules.Black, now),
		Result:      t.result,
		Position:    t.game.Notation(),
		TimeControl: t.clocks.control,
		Cube:        t.cube,
		Offer:       t.standingOffer(),
		Rated:       t.setup.GetRated(),
		Audience:    uint32(t.audience),
		Commitment:  fairdice.Commitment(t.created.GetSecret()),
	}
	if t.result == nil && now.Sub(t.createdAt) < CodeLife {
		view.Code = t.created.GetCode()
	}
	if outlook := t.outlookForSpectators(); outlook != nil {
		view.WhiteChance = new(outlook.whiteChance)
	}
	return view
}

func (t *Table) player(side pb.Side, now time.Time) *pb.Player {
	s := t.seat(side)
	player := &pb.Player{Name: s.occupant.GetName(), Bot: s.isBot() || s.occupant.GetProgram(), Connected: s.connected || s.isBot()}
	if t.setup.GetRated() {
		player.Rating = uint32(math.Round(s.occupant.GetRating().GetValue()))
		player.Provisional = rating.Provisional(s.occupant.GetRating())
	}
	if t.clocks.control != nil {
		player.Clock = &pb.Clock{LeftMs: millis(t.timeLeft(side, now)), Running: side == t.clockSide()}
	}
	if t.away(side) {
		player.ClaimInMs = new(millis(s.since.Add(claimAfter).Sub(now)))
	}
	if outlook := t.outlookForSpectators(); outlook != nil {
		player.KingDanger = outlook.danger[side-rules.White]
	}
	return player
}

// choices returns the cursor's squares, without and with the arrows' targets.
func (t *Table) choices() (plain, steering []*pb.Choice) {
	choices := t.entry.Choices()
	inHand := len(t.entry.Path()) > 0
	targets := func(from cursor.Square, repeat bool) []uint32 {
		indexes := make([]uint32, 4)
		for d := range indexes {
			to := t.entry.Target(from, cursor.Direction(d), repeat)
			indexes[d] = uint32(slices.IndexFunc(choices, func(c entry.Choice) bool { return c.Square == to }))
		}
		return indexes
	}
	for _, choice := range choices {
		square, mark := choice.Square.String(), markOf(choice, inHand)
		plain = append(plain, &pb.Choice{Square: square, Mark: mark})
		steering = append(steering, &pb.Choice{
			Square: square, Mark: mark, Press: targets(choice.Square, false), Repeat: targets(choice.Square, true),
		})
	}
	if options, _ := t.entry.Options(); len(options) > 0 {
		return plain, plain // the arrows are choosing an option
	}
	return plain, steering
}

func markOf(choice entry.Choice, inHand bool) pb.Mark {
	switch {
	case !inHand:
		return pb.Mark_MARK_PIECE
	case !choice.Final:
		return pb.Mark_MARK_STEP
	case choice.Castling:
		return pb.Mark_MARK_CASTLING
	case choice.Capture:
		return pb.Mark_MARK_CAPTURE
	default:
		return pb.Mark_MARK_MOVE
	}
}
