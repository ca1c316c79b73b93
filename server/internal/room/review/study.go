// Package review is what the trainer tells its viewers, beyond the board.
package review

import pb "github.com/rollroom/rollroom/proto/rollroom/v1"

// Study is what the scene of a review adds to that of a match.
type Study struct {
	Subject pb.Side
	Moment  Moment
	// Playing says that the review is on its way to a stop.
	Playing bool
	// Verdict is on the guess at the turn that is about to play.
	Verdict Verdict
	// Feedback is on the subject's turn that has just been played, if any.
	Feedback *Feedback
	// Turns are those in which the subject had something to choose.
	Turns []TurnNote
	// Analysed says that every one of them has its Loss.
	Analysed bool
	// Ledger is nil until both sides' turns have all been analysed.
	Ledger *Ledger
	// Exercise is nil in the review of a whole game.
	Exercise *Exercise
}

// Exercise names the turn that the viewer is asked to solve. A puzzle has no game.
type Exercise struct {
	Game string
	Turn uint32
}

// Moment is what a review shows. The numbers cross between nodes: add new ones at the end.
type Moment uint8

// The moments.
const (
	AtStart    Moment = iota
	AtRoll            // dice that are about to be played
	AtDecision        // the same, where the viewer may guess
	Guessing
	GuessComplete // and not yet handed in
	AtAction
	AtBlockedRoll
	AtBlockedNotice
	AtDoubleOffered
	AtDoubleAccepted
	AtEnd
	AtBest // the best turn is on the board, in place of the real one
)

// Verdict judges a guess.
type Verdict uint8

// The verdicts.
const (
	NotGuessed Verdict = iota
	Wrong
	Right
	Better // it wins, and the real turn did not
	Seen   // the real turn had been shown, so it is not judged
)

// Feedback compares a guess with the real turn and the best one.
type Feedback struct {
	Verdict           Verdict
	Guess, Real, Best Line // none has actions until the turn is analysed
	// OffersBest says that OK plays the best turn on the board.
	OffersBest bool
}

// Line is a whole turn, and the chance of winning that it leaves, in percent.
type Line struct {
	Actions []string
	Chance  int
	Reason  Reason
}

// TurnNote is one row in a list of turns. It does not say what was played.
type TurnNote struct {
	Number  uint32
	Dice    string
	Verdict Verdict // of the first guess
	Loss    int     // how many points of chance the real turn was behind the best
	Luck    int     // and how many its roll gave
}
