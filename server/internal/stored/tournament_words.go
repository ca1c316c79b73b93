package stored

import "strings"

// Word returns "arena" or "knockout", as a backend is told.
func (x TournamentFormat) Word() string {
	return strings.ToLower(strings.TrimPrefix(x.String(), "TOURNAMENT_FORMAT_"))
}

// Word returns "upcoming", "running", "finished" or "cancelled", as a backend is told.
func (x TournamentState) Word() string {
	return strings.ToLower(strings.TrimPrefix(x.String(), "TOURNAMENT_STATE_"))
}
