package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// OfflinePatience is how long an arena's player may be offline between games before being paused.
const OfflinePatience = 2 * time.Minute

// pairedAtOnce bounds the players of one step, so that a slow store delays a crowd but never stops it.
const pairedAtOnce = 200

// field has the profiles of the players who could start a game, and nil for one who is banned or deleted.
type field map[string]*stored.Profile

func (f field) Ready(player string) bool { return f[player] != nil }

func (f field) Apart(a, b string) bool { return f[a].Blocks(b) || f[b].Blocks(a) }

// pair stores the pairings that can be made now, and returns the tournament with them.
func (s *Service) pair(ctx context.Context, r *run, t *stored.Tournament) (*stored.Tournament, error) {
	var free, absent []string
	numbers := rules.Free(t)
	slices.SortStableFunc(numbers, func(a, b uint32) int {
		return cmp.Compare(t.Entrant(a).GetFreeUnixMs(), t.Entrant(b).GetFreeUnixMs())
	})
	for _, number := range numbers {
		free = append(free, t.Entrant(number).GetPlayer())
	}
	arena := t.GetHead().GetFormat() == stored.Arena
	if arena {
		r.attendance.follow(t.GetEntrants())
		if free, absent = r.callRoll(free); len(free) < 2 && len(absent) == 0 {
			return t, nil
		}
	}
	if len(free) > pairedAtOnce {
		free = free[:pairedAtOnce]
		s.wake(t.GetHead().GetId())
	}
	players, err := s.fieldOf(ctx, free)
	if err != nil {
		return nil, err
	}
	return s.ledger.change(ctx, t.GetHead().GetId(), func(t *stored.Tournament) error {
		for _, player := range absent {
			rules.Pause(t, player, stored.Pause_PAUSE_ABSENT)
		}
		players.update(t)
		if arena {
			rules.PairArena(t, players, time.Now(), lobby.NewID)
		} else {
			rules.PairKnockout(t, time.Now(), lobby.NewID)
		}
		return nil
	})
}

// callRoll returns those of the free players who are online, and those who have long not been.
func (r *run) callRoll(free []string) (online, absent []string) {
	offline := map[string]time.Time{}
	for _, player := range free {
		switch since, known := r.offline[player]; {
		case r.attendance.has(player):
			online = append(online, player)
		case !known:
			offline[player] = time.Now()
		case time.Since(since) < OfflinePatience:
			offline[player] = since
		default:
			absent = append(absent, player)
		}
	}
	r.offline = offline
	return online, absent
}

func (s *Service) fieldOf(ctx context.Context, players []string) (field, error) {
	var mu sync.Mutex
	f := field{}
	return f, each(players, func(player string) error {
		profile, err := s.config.Players.Get(ctx, player)
		if errors.Is(err, store.ErrNotFound) || profile.BannedAt(time.Now()) {
			profile, err = nil, nil
		}
		mu.Lock()
		defer mu.Unlock()
		f[player] = profile
		return err
	})
}

// update removes the banned and the deleted, and takes in new names.
func (f field) update(t *stored.Tournament) {
	for _, entrant := range t.GetEntrants() {
		if profile, read := f[entrant.GetPlayer()]; profile != nil {
			entrant.Name = profile.GetName()
		} else if read && !entrant.Paused() {
			entrant.Pause = stored.Pause_PAUSE_REMOVED
		}
	}
}
