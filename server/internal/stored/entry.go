package stored

import (
	"math"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// EndedAt returns when the game ended, in UTC.
func (x *Entry) EndedAt() time.Time { return time.UnixMilli(x.GetUnixMs()).UTC() }

// Aborted reports whether the game ended without counting for anyone.
func (x *Entry) Aborted() bool { return x.GetResult().GetEnding() == pb.Ending_ENDING_ABORTED }

// Public reports whether anyone may find the game: it was open to spectators by the live list, and was played out.
func (x *Entry) Public() bool { return x.GetSetup().GetListed() && !x.Aborted() }

// Players returns the ids of the game's players, each once.
func (x *Entry) Players() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(x.GetWhite().Players(), x.GetBlack().Players()...))))
}

// Seat returns who played a side.
func (x *Entry) Seat(side pb.Side) *Occupant {
	if side == pb.Side_SIDE_BLACK {
		return x.GetBlack()
	}
	return x.GetWhite()
}

// SideOf returns the first side that belongs to any of a player's ids, or no side.
func (x *Entry) SideOf(ids ...string) pb.Side {
	for _, side := range [...]pb.Side{pb.Side_SIDE_WHITE, pb.Side_SIDE_BLACK} {
		if owner := x.Seat(side).Owner(); owner != "" && slices.Contains(ids, owner) {
			return side
		}
	}
	return pb.Side_SIDE_UNSPECIFIED
}

// Rating returns a side's rating after the game, and how much the game changed it, if the game was rated.
func (x *Entry) Rating(side pb.Side) (after, change int32, rated bool) {
	if !x.GetSetup().GetRated() || x.Aborted() {
		return 0, 0, false
	}
	if change = x.GetSettled().GetWhiteChange(); side == pb.Side_SIDE_BLACK {
		change = x.GetSettled().GetBlackChange()
	}
	return int32(math.Round(x.Seat(side).GetRating().GetValue())) + change, change, true
}
