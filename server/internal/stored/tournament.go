package stored

import "time"

// Short names for a tournament's formats and states.
const (
	Arena    = TournamentFormat_TOURNAMENT_FORMAT_ARENA
	Knockout = TournamentFormat_TOURNAMENT_FORMAT_KNOCKOUT

	TournamentUpcoming  = TournamentState_TOURNAMENT_STATE_UPCOMING
	TournamentRunning   = TournamentState_TOURNAMENT_STATE_RUNNING
	TournamentFinished  = TournamentState_TOURNAMENT_STATE_FINISHED
	TournamentCancelled = TournamentState_TOURNAMENT_STATE_CANCELLED
)

// Over reports whether the tournament has finished or been cancelled.
func (x *TournamentHead) Over() bool { return x.GetState() >= TournamentFinished }

// StartsAt returns the zero time while the tournament waits for its host.
func (x *TournamentHead) StartsAt() time.Time {
	if x.GetStartsUnixMs() == 0 {
		return time.Time{}
	}
	return time.UnixMilli(x.GetStartsUnixMs()).UTC()
}

// EndsAt returns when an arena's time is up. It is the zero time for a knockout, or with no start.
func (x *TournamentHead) EndsAt() time.Time {
	if x.GetFormat() != Arena || x.GetStartsUnixMs() == 0 {
		return time.Time{}
	}
	return x.StartsAt().Add(time.Duration(x.GetSeconds()) * time.Second)
}

// Entrant returns the entrant with a number, or nil.
func (x *Tournament) Entrant(number uint32) *Entrant {
	if number == 0 || int(number) > len(x.GetEntrants()) {
		return nil
	}
	return x.GetEntrants()[number-1]
}

// Paused reports whether the entrant is not being paired.
func (x *Entrant) Paused() bool { return x.GetPause() != Pause_PAUSE_UNSPECIFIED }
