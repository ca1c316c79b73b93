package session

import (
	"context"
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func (e errand) create(ctx context.Context, effect ui.Create) error {
	s := e.s
	if err := s.host.approaches.checkInvitation(s.viewer(), effect.Invite); err != nil {
		return err
	}
	if !s.mayStartGame() {
		return errGames
	}
	draft := draftOf(effect, s.occupant())
	if effect.Partner != "" {
		partner, err := s.host.Devices.Housemate(ctx, s.id, effect.Partner)
		if err != nil {
			return err
		}
		draft.White, draft.Black = shareRemote(s.occupant(), partner)
	}
	game, err := s.host.Lobby.Create(ctx, draft)
	if err != nil {
		return err
	}
	return s.enter(ctx, game, e.seq, nil)
}

// draftOf seats the creator of a game, and any opponent who is already there.
func draftOf(effect ui.Create, own *stored.Occupant) stage.Draft {
	draft := stage.Draft{Setup: effect.Setup, White: own, Invited: effect.Invite}
	switch effect.Setup.GetMode() {
	case pb.Mode_MODE_HOT_SEAT:
		draft.White = &stored.Occupant{Device: own.Player(), Name: text.Side(games.White).String()}
		draft.Black = &stored.Occupant{Device: own.Player(), Name: text.Side(games.Black).String()}
		return draft
	case pb.Mode_MODE_BOT:
		draft.Black = botOccupant(effect.Bot)
	}
	if effect.Side == games.Black || effect.Side == games.Nobody && rand.N(2) == 0 {
		draft.White, draft.Black = draft.Black, draft.White
	}
	return draft
}

// botOccupant names a level so that a node of release 1, which would stall on one
// that it does not know, can play on as the nearest of its four.
func botOccupant(level bot.Level) *stored.Occupant {
	released := level.Nearest(bot.Expert)
	occupant := &stored.Occupant{Bot: released.String(), Name: text.New("seat.bot", text.New("bot."+level.String())).String()}
	if level != released {
		occupant.ExactBot = level.String()
	}
	return occupant
}

// shareRemote seats two of a device's players. The one whose device it is holds both seats.
func shareRemote(own, partner *stored.Occupant) (white, black *stored.Occupant) {
	return &stored.Occupant{Device: own.Player(), Name: own.GetName(), Picture: own.GetPicture()},
		&stored.Occupant{Device: own.Player(), Name: partner.GetName(), Picture: partner.GetPicture(), Credited: partner.Player()}
}
