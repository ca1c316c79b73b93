package record

import "github.com/rollroom/rollroom/engine"

// StopKind says why a replay pauses.
type StopKind string

const (
	// PreMove is on the subject's roll, before any action.
	PreMove StopKind = "pre-move"
	// PostMove is after the subject's turn, before the opponent rolls.
	PostMove StopKind = "post-move"
	// Blocked is on a roll of either side that has no legal action.
	Blocked StopKind = "blocked"
	// End is on the final position, and is always the last stop.
	End StopKind = "end"
)

// Stop is a place where someone studying a game pauses.
type Stop struct {
	// Turn counts both sides' rolls from 1. It is 0 in a game without turns.
	Turn int      `json:"turn"`
	Kind StopKind `json:"kind"`
	// Partial marks a PreMove whose turn was never finished, and so has no answer.
	Partial bool `json:"partial,omitempty"`
}

// Stops returns, in order, the pauses for studying the play of subject.
func (r *Replay) Stops(subject engine.Side) []Stop {
	var stops []Stop
	for i, t := range r.turns {
		number := i + 1
		switch {
		case t.blocked:
			stops = append(stops, Stop{Turn: number, Kind: Blocked})
		case t.mover == subject:
			stops = append(stops, Stop{Turn: number, Kind: PreMove, Partial: t.partial})
			if number < len(r.turns) {
				stops = append(stops, Stop{Turn: number, Kind: PostMove})
			}
		}
	}
	return append(stops, Stop{Turn: len(r.turns), Kind: End})
}
