package arena

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

const resignPatience = 3 * time.Second

// accepts declines every offer in a position that cannot be read.
func accepts(table *pb.Table, side pb.Side) bool {
	game, err := engine.ParseDFEN(table.GetPosition())
	switch {
	case err != nil:
		return false
	case table.GetOffer().GetKind() == pb.OfferKind_OFFER_KIND_DOUBLE:
		return bot.Takes(game)
	case side == pb.Side_SIDE_WHITE:
		return bot.Advantage(game, engine.White) < games.DrawsBelow
	default:
		return bot.Advantage(game, engine.Black) < games.DrawsBelow
	}
}

func doubles(table *pb.Table, side pb.Side) bool {
	game, err := engine.ParseDFEN(table.GetPosition())
	return err == nil && bot.Doubles(game, table.GetCube().GetOwner() == side)
}

func (s *Seat) answer(ctx context.Context, view *pb.View, accept bool) error {
	if accept {
		return s.chooseRow(ctx, view, "offer.accept")
	}
	return s.chooseRow(ctx, view, "offer.decline")
}

// queue takes the next step towards a quick match. It accepts every proposal.
func (s *Seat) queue(ctx context.Context, view *pb.View) error {
	if seats := view.GetSeats(); len(seats) > 0 {
		s.report(view.GetTable(), seats[0])
	}
	switch screen := view.GetScreen(); {
	case screen.GetName() == "proposal" && len(screen.GetRows()) > 0:
		return s.chooseRow(ctx, view, "proposal.accept")
	case screen.GetName() == "proposal" || screen.GetName() == "seeking":
		return s.awaitChange(ctx, view)
	default:
		return s.Device.Seek(ctx, s.Seek)
	}
}

// chooseRow clicks the first of these rows that the screen has, and with none goes back.
func (s *Seat) chooseRow(ctx context.Context, view *pb.View, ids ...string) error {
	for _, id := range ids {
		if row := slices.IndexFunc(view.GetScreen().GetRows(), func(r *pb.Row) bool { return r.GetLabel().GetId() == id }); row >= 0 {
			return s.Device.Point(ctx, &pb.Point{Target: &pb.Point_Row{Row: uint32(row)}})
		}
	}
	return s.Device.Press(ctx, pb.Button_BUTTON_BACK)
}

// resign gives up a game that is not over, or withdraws its invitation, even if ctx has ended.
func (s *Seat) resign(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), resignPatience)
	defer cancel()
	_ = s.Device.Blur(ctx, false) // its answer brings the view up to date: a rematch may just have begun
	err := s.follow(ctx, func(ctx context.Context, view *pb.View) (bool, error) {
		if len(view.GetSeats()) == 0 || view.GetTable().GetResult() != nil {
			return true, nil
		}
		return false, s.chooseRow(ctx, view, "confirm.yes", "menu.resign", "menu.leave")
	})
	if err != nil {
		return fmt.Errorf("could not resign: %w", err)
	}
	return nil
}
