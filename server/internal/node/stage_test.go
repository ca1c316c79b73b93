package node_test

import (
	"slices"
	"testing"
	"time"

	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

type (
	server = servertest.Server
	tv     = servertest.TV
)

var (
	run  = servertest.Run
	wait = servertest.Wait
	key  = servertest.Key
)

const (
	up, down, left, right = servertest.Up, servertest.Down, servertest.Left, servertest.Right
	ok, back              = servertest.OK, servertest.Back

	pressed, repeated, released = pb.KeyPhase_KEY_PHASE_DOWN, pb.KeyPhase_KEY_PHASE_REPEAT, pb.KeyPhase_KEY_PHASE_UP

	accepted = servertest.Accepted
	stale    = pb.Reason_REASON_STALE
	paused   = pb.Reason_REASON_PAUSED
	noGame   = pb.Reason_REASON_NO_SUCH_GAME

	online, hotSeat, againstBot = pb.Mode_MODE_ONLINE, pb.Mode_MODE_HOT_SEAT, pb.Mode_MODE_BOT
	whiteSide, blackSide        = pb.Side_SIDE_WHITE, pb.Side_SIDE_BLACK

	// okGuard is how long a screen that opens by itself ignores OK.
	okGuard = 700 * time.Millisecond

	// threePawns is the start with a first roll.
	threePawns = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// friends starts an online game between two new devices.
func friends(t *testing.T, s *server, game *pb.Create) (white, black *tv) {
	t.Helper()
	white, black = s.TV(), s.TV()
	game.Mode = online
	equal(t, "create", white.Create(game), accepted)
	equal(t, "join", black.Join(white.Table().GetCode()), accepted)
	return white, black
}

// quickMatch pairs two devices that are on their home screens.
func quickMatch(t *testing.T, a, b *tv) (white, black *tv) {
	t.Helper()
	a.Choose("home.quick", "quick.5+3")
	b.Choose("home.quick", "quick.5+3")
	for waited := 0; a.Table() == nil || b.Table() == nil; waited++ {
		if waited == 30 {
			t.Fatalf("no match: %v, %v", a.Screen(), b.Screen())
		}
		wait(time.Second)
	}
	if a.View().GetSeats()[0] == whiteSide {
		return a, b
	}
	return b, a
}

// playQuietly has each player in turn roll and play, sparing the kings.
func playQuietly(players ...*tv) {
	for _, player := range players {
		player.Press(ok)
		if player.Table().GetPhase() == pb.Phase_PHASE_BLOCKED {
			wait(1500 * time.Millisecond)
		}
		for player.Table().GetPhase() == pb.Phase_PHASE_MOVE {
			game, _ := games.DiceChess(player.Table().GetPosition())
			quiet := slices.IndexFunc(game.Moves(), func(move entry.Move) bool {
				next, _, _ := game.Play(move.Name)
				return next.Result() == nil
			})
			player.Move(game.Moves()[max(quiet, 0)].Name)
		}
	}
}

func resign(player *tv) {
	player.Press(back)
	player.Choose("menu.resign", "confirm.yes")
}

// ratedWin has winner beat loser in a quick match, and leaves both at home.
func ratedWin(t *testing.T, winner, loser *tv) {
	t.Helper()
	playInFull(quickMatch(t, winner, loser))
	resign(loser)
	winner.Press(back)
	loser.Press(back)
}

// playInFull plays until a game is long enough to count.
func playInFull(white, black *tv) { playQuietly(white, black, white, black, white, black) }

// established gives a device's player a rating of 1500 that is not provisional. A win between two such is worth 26.
func established(t *testing.T, s *server, device *tv) *tv {
	t.Helper()
	_, err := s.Node.Host.Players.Change(t.Context(), idOf(device), func(p *stored.Profile) { p.Rating.Deviation = 100 })
	equal(t, "establishing", err, nil)
	wait(0)
	return device
}

// idOf returns the id of a device's first player.
func idOf(device *tv) string { return player.DeviceID(device.Token()) }

// switchOn starts the app afresh on a device.
func switchOn(s *server, device *tv) *tv {
	return s.Connect(&pb.Hello{Token: device.Token(), Locale: s.Locale})
}

func clockOf(player *pb.Player) time.Duration {
	return time.Duration(player.GetClock().GetLeftMs()) * time.Millisecond
}
