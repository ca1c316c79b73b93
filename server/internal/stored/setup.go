package stored

import "time"

// MaxBroadcastDelay is the longest that a host can keep spectators behind the players.
const MaxBroadcastDelay = 15 * time.Minute

// BroadcastDelay returns how much later than the players spectators see the game.
func (s *Setup) BroadcastDelay() time.Duration {
	return time.Duration(s.GetBroadcastDelaySeconds()) * time.Second
}

// OnAirAt returns when spectators may learn of something that happened in the game at a time.
func (s *Setup) OnAirAt(happened time.Time) time.Time { return happened.Add(s.BroadcastDelay()) }

// Withholds reports whether something that happened in the game at a time is still kept from spectators.
func (s *Setup) Withholds(happened, now time.Time) bool {
	return s.BroadcastDelay() > 0 && now.Before(s.OnAirAt(happened))
}

// Competitive reports whether the game counts for a rating or a tournament. Nobody is told
// what the engine makes of such a game until it is over, as any spectator may be a player.
func (s *Setup) Competitive() bool { return s.GetRated() || s.GetTournament() != "" }
