package lobby

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/table"
)

const (
	maxLive   = 20
	liveFresh = time.Second
	// ratingPerViewer is how much one spectator counts in choosing the best game.
	ratingPerViewer = 20
)

type liveCache struct{ atomic.Pointer[liveList] }

type liveList struct {
	games  []table.Summary
	readAt time.Time
}

// Live returns the listed games that are being played, best first. Nobody may change the slice.
func (l *Lobby) Live() []table.Summary {
	if list := l.live.Load(); list != nil && time.Since(list.readAt) < liveFresh {
		return list.games
	}
	var games []table.Summary
	for _, scene := range l.Rooms.Scenes() {
		if isLive(scene) {
			games = append(games, scene.Summary)
		}
	}
	slices.SortFunc(games, func(a, b table.Summary) int {
		return cmp.Or(cmp.Compare(appeal(b), appeal(a)), cmp.Compare(a.ID, b.ID))
	})
	games = slices.Clone(games[:min(len(games), maxLive)])
	l.live.Store(&liveList{games: games, readAt: time.Now()})
	return games
}

func isLive(scene *table.Scene) bool {
	view := scene.Table
	return scene.Setup.GetListed() && view.GetPhase() != pb.Phase_PHASE_WAITING && view.GetPhase() != pb.Phase_PHASE_OVER &&
		view.GetWhite().GetConnected() && view.GetBlack().GetConnected()
}

// appeal prefers strong players and a crowd.
func appeal(game table.Summary) float64 {
	return (game.White.GetRating().GetValue()+game.Black.GetRating().GetValue())/2 + float64(ratingPerViewer*game.Audience)
}
