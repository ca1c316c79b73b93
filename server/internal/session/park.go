package session

import (
	"context"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// makeWayFor sets the player's saved game aside for a match that opens by itself, and returns
// match. If they are in another online game, it changes nothing and returns that one.
func makeWayFor(ctx context.Context, s *Session, match string) (string, error) {
	game := s.viewer().Profile.GetGame()
	if game == "" || game == match {
		return match, nil
	}
	v, err := s.approach(ctx, game)
	if refusal, _ := text.RefusalOf(err); err != nil && refusal.GetReason() == pb.Reason_REASON_NO_SUCH_GAME {
		return match, nil
	} else if err != nil {
		return "", err
	}
	defer v.link.Leave()
	switch scene := v.latest(); {
	case scene.Result != nil || scene.Table.GetPhase() == pb.Phase_PHASE_WAITING:
		return match, nil
	case scene.Setup.GetMode() == pb.Mode_MODE_ONLINE:
		return game, nil
	default:
		return match, s.save(ctx, 0, nil, func(p *stored.Profile) {
			if p.GetGame() == game {
				p.Game, p.ParkedGame = "", game
			}
		})
	}
}
