// Package archive is the public record of a game: it makes one from a finished
// game's log or from another tool's file, and reads and checks one.
package archive

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// Format is the version of the records that this package writes.
	Format = 1
	source = "rollroom"
)

// Game is a record, in a JSON shape that other Dice Chess tools read as a turn list.
type Game struct {
	Source      string   `json:"source"`
	Format      int      `json:"format"`
	ID          string   `json:"id,omitempty"`
	EndedAt     EndTime  `json:"endedAt,omitzero"`
	Variant     *Variant `json:"variant,omitempty"`
	InitialDFEN string   `json:"initialDfen"`
	Players     struct {
		White Player `json:"white"`
		Black Player `json:"black"`
	} `json:"players"`
	Doubling    bool         `json:"doubling,omitempty"`
	TimeControl *TimeControl `json:"timeControl,omitempty"`
	Result      string       `json:"result"`
	Termination string       `json:"termination"`
	Points      uint32       `json:"points,omitempty"`
	Turns       []Turn       `json:"turns"`
	Events      []Event      `json:"events,omitempty"`
	Fairness    *Fairness    `json:"fairness,omitempty"`

	// The players' ids, if it was played here, so that a review loses the name of one who is deleted.
	whiteID, blackID string
}

// Variant is any game but Dice Chess. One whose rules are Go code has no definition.
type Variant struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Definition string `json:"definition"`
}

// Player is who sat in a seat.
type Player struct {
	Name   string  `json:"name"`
	Bot    bool    `json:"bot,omitempty"`
	Rating float64 `json:"rating,omitempty"`
}

// TimeControl is a Fischer clock.
type TimeControl struct {
	Initial   uint32 `json:"initialSeconds"`
	Increment uint32 `json:"incrementSeconds"`
}

// Turn is a roll and its actions.
type Turn struct {
	Number int      `json:"turnNumber"`
	Side   string   `json:"activeColor"`
	Dice   []int    `json:"dice,omitempty"`
	Moves  []string `json:"moves"`
	// Clocks are as of the turn's last roll or action, before the increment.
	Clocks *Clocks `json:"clocks,omitempty"`
}

// Clocks is the time that each side has left.
type Clocks struct {
	White uint32 `json:"whiteMs"`
	Black uint32 `json:"blackMs"`
}

// Event is an offer or its answer, spelt as analytics tools do.
type Event struct {
	// Turn is the one in progress or, for a double, the one whose roll comes next.
	Turn  int    `json:"turn_number"`
	Type  string `json:"event_type"`
	Actor string `json:"actor_color"`
}

// Fairness is all that the rolls follow from.
type Fairness struct {
	Commitment string `json:"commitment"`
	Secret     string `json:"serverSeed"`
	White      Seed   `json:"white"`
	Black      Seed   `json:"black"`
	// FirstRollGiven is set if the first roll came with the starting position.
	FirstRollGiven bool `json:"firstRollGiven,omitempty"`
}

// Seed is a seat's share in the dice.
type Seed struct {
	Text     string `json:"seed"`
	ByServer bool   `json:"byServer,omitempty"`
}

var terminations = map[pb.Ending]string{
	pb.Ending_ENDING_UNSPECIFIED:     "unknown",
	pb.Ending_ENDING_KING_CAPTURED:   "king_captured",
	pb.Ending_ENDING_RESIGNED:        "resign",
	pb.Ending_ENDING_NO_PROGRESS:     "no_progress",
	pb.Ending_ENDING_TIMEOUT:         "timeout",
	pb.Ending_ENDING_AGREED:          "draw_agreement",
	pb.Ending_ENDING_DOUBLE_DECLINED: "double_declined",
	pb.Ending_ENDING_ABANDONED:       "abandoned",
	pb.Ending_ENDING_ABORTED:         "aborted",
	pb.Ending_ENDING_CHECKMATE:       "checkmate",
	pb.Ending_ENDING_STALEMATE:       "stalemate",
	pb.Ending_ENDING_REPETITION:      "repetition",
	pb.Ending_ENDING_NO_MOVES:        "no_moves",
	pb.Ending_ENDING_BY_RULE:         "by_rule",
	pb.Ending_ENDING_GOAL_REACHED:    "goal_reached",
	pb.Ending_ENDING_EXTINCTION:      "extinction",
	pb.Ending_ENDING_CHECKS_GIVEN:    "checks_given",
	pb.Ending_ENDING_PERPETUAL_CHECK: "perpetual_check",
}

func endingOf(termination string) pb.Ending {
	for ending, word := range terminations {
		if word == termination {
			return ending
		}
	}
	return pb.Ending_ENDING_UNSPECIFIED
}

// Termination returns the word by which a record says how a game ended.
func Termination(result *pb.Result) string { return terminations[result.GetEnding()] }
