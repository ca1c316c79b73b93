package tournament

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// remembered is how many of a player's tournaments their profile lists.
const remembered = 100

// Join enters a player or ends their pause, and takes them out of any other tournament.
// It sets the profile's tournament, and notifies the player. Each of their games is then
// told to them as the profile's tournament_game. It can be repeated.
func (s *Service) Join(ctx context.Context, id, who string) error {
	if _, err := s.Get(ctx, id); err != nil {
		return err
	}
	// The profile lists it first, so that a deletion finds the name wherever this is cut short.
	profile, err := s.config.Players.Update(ctx, who, func(p *stored.Profile) { remember(p, id) })
	if err != nil {
		return err
	}
	if profile.BannedAt(time.Now()) {
		return ErrBarred
	}
	err = s.change(ctx, id, func(t *stored.Tournament) error { return rules.Join(t, player.Occupant(who, profile), time.Now()) })
	if other := profile.GetTournament(); err == nil && other != "" && other != id {
		err = s.Leave(ctx, other, who)
	}
	if err != nil {
		return err
	}
	if _, err = s.config.Players.Change(ctx, who, func(p *stored.Profile) { p.Tournament = id }); err != nil {
		return err
	}
	if t, err := s.Get(ctx, id); err == nil && t.GetHead().Over() { // it may have released its players meanwhile
		return s.release(ctx, id, who)
	}
	return nil
}

func remember(p *stored.Profile, id string) {
	if !slices.Contains(p.GetTournaments(), id) {
		p.Tournaments = slices.Insert(p.Tournaments[:min(len(p.Tournaments), remembered-1)], 0, id)
	}
}

// Pause stops a player being paired until they Join again. A game in play still counts,
// and a knockout's next match is lost. Before the start it takes them off the list.
func (s *Service) Pause(ctx context.Context, id, who string) error {
	return s.change(ctx, id, func(t *stored.Tournament) error {
		rules.Pause(t, who, stored.Pause_PAUSE_LEFT)
		return nil
	})
}

// Leave is Pause, and the tournament is no longer the profile's.
func (s *Service) Leave(ctx context.Context, id, who string) error {
	if err := s.Pause(ctx, id, who); err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	return s.release(ctx, id, who)
}

func (s *Service) release(ctx context.Context, id, who string) error {
	return s.tell(ctx, who, func(p *stored.Profile) {
		if p.GetTournament() == id {
			p.Tournament = ""
		}
	})
}

// tell changes the profile of a player who may have been deleted.
func (s *Service) tell(ctx context.Context, who string, change func(*stored.Profile)) error {
	if _, err := s.config.Players.Change(ctx, who, change); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return nil
}

// forget is the player.CleanUp that takes a player out of their tournaments, and cancels those that wait for them.
func (s *Service) forget(ctx context.Context, who string, profile *stored.Profile) error {
	return each(profile.GetTournaments(), func(id string) error {
		err := s.change(ctx, id, func(t *stored.Tournament) error {
			waits := t.GetHead().GetHost() == who && t.GetHead().GetStartsUnixMs() == 0
			if rules.Erase(t, who); waits {
				return rules.Cancel(t, time.Now())
			}
			return nil
		})
		if errors.Is(err, ErrNotFound) {
			return nil
		}
		return err
	})
}
