package load

import (
	"context"
	"math/rand/v2"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/tools/autoplay"
)

// Entrant is a TV in an arena. It presses keys only on its own turn, and the server takes it from game to game.
type Entrant struct {
	device
	seeded string // the last game to which it has sent its seed
}

// Connect connects a new player, who tells the ledger what they see. Close it, whatever the error.
func (l *Ledger) Connect(ctx context.Context, urls []string) (*Entrant, error) {
	e := &Entrant{}
	e.shown = func(view *pb.View) {
		if seats := view.GetSeats(); len(seats) == 1 {
			l.see(e.player, seats[0], view.GetTable(), time.Now())
		}
	}
	return e, e.connect(ctx, urls[rand.N(len(urls))])
}

// Enter has all who are connected enter a tournament by its code.
func (l *Ledger) Enter(ctx context.Context, entrants []Room, code string) error {
	return Each(ctx, len(entrants), func(ctx context.Context, i int) error {
		e := entrants[i].(*Entrant)
		l.enter(e.player, time.Now())
		return e.request(ctx, &pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: code}}})
	})
}

// Press implements Room.
func (e *Entrant) Press(ctx context.Context, _ time.Time) (answered time.Time, stored bool, err error) {
	view := e.view()
	if table := view.GetTable(); table.GetGame() != e.seeded && len(view.GetSeats()) == 1 {
		e.seeded = table.GetGame()
		e.seed()
	}
	button, awaited := autoplay.Next(view)
	if table := view.GetTable(); !awaited || !table.GetWhite().GetConnected() || !table.GetBlack().GetConnected() { // else a short game could end unseen
		return time.Time{}, false, nil
	}
	return e.press(ctx, view, button, downAndUp)
}
