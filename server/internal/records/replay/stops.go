package replay

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// The kinds of stop. These words are printed and stored.
const (
	AtStart  = "start"
	PreMove  = "pre-move"
	PostMove = "post-move"
	Blocked  = "blocked"
	// DoubleOffered is for a double that is declined. Playback runs through the others.
	DoubleOffered = "double-offered"
	AtEnd         = "end"
)

// Stop is a frame at which someone who studies a game pauses.
type Stop struct {
	Turn int    `json:"turn"`
	Kind string `json:"kind"`
	// Partial marks a pre-move stop whose turn was never finished, and so has no answer.
	Partial bool `json:"partial,omitempty"`
	Frame   int  `json:"-"`
}

// Stops returns, in order, the pauses for studying the play of subject.
func (r *Replay) Stops(subject pb.Side) (stops []Stop) {
	for i, frame := range r.Frames {
		if kind := r.stopAt(i, subject); kind != "" {
			stops = append(stops, Stop{Turn: frame.Turn, Kind: kind, Partial: kind == PreMove && r.Turns[frame.Turn-1].Partial, Frame: i})
		}
	}
	return stops
}

// StopsOf is [Replay.Stops] for a game of Dice Chess that is known to be legal, and need not be
// played again. It takes the side that begins, and whether the last turn was cut short.
func StopsOf(script *stored.Script, first pb.Side, partial bool, subject pb.Side) []Stop {
	r := &Replay{Frames: make([]Frame, 1, framesOf(script)), Turns: make([]Turn, len(script.GetTurns()))}
	mover := first
	for i, told := range script.GetTurns() {
		cut := partial && i == len(r.Turns)-1
		r.Turns[i] = Turn{mover: mover, Partial: cut, Blocked: !cut && len(told.GetActions()) == 0}
		if mover = games.Other(mover); told.GetDoubled() {
			r.add(Offer)
			r.add(Acceptance)
		}
		r.add(Roll).Turn++
		for range told.GetActions() {
			r.add(Action)
		}
	}
	r.addEnd(script.GetResult())
	return r.Stops(subject)
}

func (r *Replay) stopAt(index int, subject pb.Side) string {
	frame := r.Frames[index]
	switch frame.Kind {
	case Start:
		return AtStart
	case End:
		return AtEnd
	case Acceptance, Offer, Roll, Action:
	}
	switch next, own := r.Frames[index+1].Kind, frame.Turn > 0 && r.Turns[frame.Turn-1].mover == subject; {
	case frame.Kind == Offer && next == End:
		return DoubleOffered
	case frame.Kind == Roll && r.Turns[frame.Turn-1].Blocked:
		return Blocked
	case frame.Kind == Roll && own:
		return PreMove
	case frame.Kind == Action && own && (next == Roll || next == Offer):
		return PostMove
	default:
		return ""
	}
}

// Stronger returns the side to study when nobody has chosen one: the higher rated, or White on a tie.
func Stronger(script *stored.Script) pb.Side {
	if script.GetBlack().GetRating().GetValue() > script.GetWhite().GetRating().GetValue() {
		return games.Black
	}
	return games.White
}
