package node_test

import (
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestEveryLevelPlaysUnderItsOwnName(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		for _, level := range bot.Ladder() {
			device := s.TV()
			device.Create(&pb.Create{Mode: againstBot, Bot: level.String(), Side: pb.Side_SIDE_BLACK, Dfen: "7k/8/8/8/8/8/P7/K7 w - - 0 1 PPP"})
			wait(2 * time.Second)
			equal(t, "the name", strings.ToLower(device.Table().GetWhite().GetName()), level.String()+" bot")
			equal(t, level.String()+" has moved", device.Table().GetActionCount() > 0, true)
		}
	})
}

func TestAnotherGameSeatsTheNearestLevelThatItHas(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Create(&pb.Create{Mode: againstBot, Bot: "careful", Side: pb.Side_SIDE_WHITE, Variant: variants.Shipped()[0].GetId()})
		equal(t, "the name", device.Table().GetBlack().GetName(), "Medium bot")
	})
}

func TestMatchMeStepsDownAfterALoss(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		_, err := player.NewBook(s.Store, nil).Update(t.Context(), idOf(device), func(p *stored.Profile) { p.Ladder = &stored.Ladder{Height: 3} })
		fine(t, err)
		device = switchOn(s, device)
		device.Choose("home.bot", "bots.match")
		equal(t, "the bot", device.Table().GetBlack().GetName(), "Eager bot")
		resign(device)
		s.Restart()
		device = switchOn(s, device)
		device.Choose("home.bot")
		equal(t, "the match", device.Row("bots.match").GetValue().GetText(), "Hasty")
	})
}
