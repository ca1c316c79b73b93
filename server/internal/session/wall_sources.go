package session

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/ui"
)

const (
	// A tournament's wall gives up a line of boards for its standings, in the frame as on the screen.
	tournamentPlaces = 6
	wallLeaders      = 6
	// tournamentCandidates leaves some to spare for games that cannot be shown.
	tournamentCandidates = 2 * tournamentPlaces
)

// wallSource chooses the games for a kind of wall.
type wallSource interface {
	// games returns their ids, best first, and fills in what stands beside the boards.
	games(ctx context.Context, beside *ui.Wall) ([]string, error)
	stop(ctx context.Context)
}

type bestGames struct{ s *Session }

func (b bestGames) games(ctx context.Context, _ *ui.Wall) (ids []string, _ error) {
	for _, game := range b.s.host.Cluster.Live(ctx) {
		ids = append(ids, game.ID)
	}
	return ids, nil
}

func (bestGames) stop(context.Context) {}

type friendsGames struct {
	friendWatch
	online atomic.Pointer[presence.Online]
}

func newFriendsGames(s *Session) *friendsGames {
	f := &friendsGames{}
	f.friendWatch = friendWatch{s: s, show: func(online presence.Online) { f.online.Store(&online) }}
	return f
}

func (f *friendsGames) games(ctx context.Context, _ *ui.Wall) ([]string, error) {
	if _, err := f.refresh(ctx, false); err != nil {
		return nil, err
	}
	ids := slices.Compact(slices.Sorted(maps.Values(*f.online.Load())))
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" }), nil
}

type leadingGames struct {
	s  *Session
	id string
}

func (t leadingGames) games(ctx context.Context, beside *ui.Wall) (ids []string, _ error) {
	now, err := t.s.host.Tournaments.ShownTo(ctx, t.id, tournament.Onlooker) // as late as the boards beside it
	if err != nil {
		return nil, err
	}
	beside.Tournament = now.GetHead().GetName()
	for _, leader := range now.Standings[:min(len(now.Standings), wallLeaders)] {
		beside.Leaders = append(beside.Leaders, ui.Leader{Name: leader.GetName(), Place: leader.Place, Score: int(leader.GetScore())})
	}
	for _, game := range now.Live[:min(len(now.Live), tournamentCandidates)] {
		ids = append(ids, game.ID)
	}
	return ids, nil
}

func (leadingGames) stop(context.Context) {}
