package stored

import (
	"cmp"
	"math"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// MaxHistory is how many finished games a profile holds. The archive has the rest.
	MaxHistory = 49
	// maxSamples bounds a RatingTrail.
	maxSamples = 48
)

// SetHistory replaces the history, which is newest first. Of the games for which it has no room, the results are kept.
func (x *Profile) SetHistory(games []*Finished) {
	kept := min(len(games), MaxHistory)
	if x.History = games[:kept]; kept < len(games) {
		x.EarlierGames = x.GetEarlierGames().With(games[kept:]...)
	}
}

// Record returns the results of all the player's games.
func (x *Profile) Record() *Tally { return x.GetEarlierGames().With(x.GetHistory()...) }

// CountedSince returns when the oldest game in the player's record ended.
func (x *Profile) CountedSince() int64 { return x.Record().GetSinceUnixMs() }

// InHistory returns the game in the history with that id, or nil.
func (x *Profile) InHistory(game string) *Finished {
	return first(x.GetHistory(), func(f *Finished) bool { return f.GetGame() == game })
}

// OldestInHistory returns the last game of a full history. It is nil while the history has room, as no game has left it then.
func (x *Profile) OldestInHistory() *Finished {
	if history := x.GetHistory(); len(history) >= MaxHistory {
		return history[len(history)-1]
	}
	return nil
}

// With returns a new tally that counts some games too.
func (x *Tally) With(games ...*Finished) *Tally {
	sum := x.Plus(nil)
	for _, game := range games {
		switch winner := game.GetResult().GetWinner(); {
		case game.BothSides():
			sum.BothSides++
		case winner == pb.Side_SIDE_UNSPECIFIED:
			sum.Draws++
		case winner == game.GetSide():
			sum.Wins++
		default:
			sum.Losses++
		}
		sum.SinceUnixMs = earlier(sum.GetSinceUnixMs(), game.GetUnixMs())
	}
	return sum
}

// Plus returns the sum of two tallies.
func (x *Tally) Plus(y *Tally) *Tally {
	return &Tally{
		Wins: x.GetWins() + y.GetWins(), Draws: x.GetDraws() + y.GetDraws(), Losses: x.GetLosses() + y.GetLosses(),
		BothSides: x.GetBothSides() + y.GetBothSides(), SinceUnixMs: earlier(x.GetSinceUnixMs(), y.GetSinceUnixMs()),
	}
}

// earlier takes zero for no time.
func earlier(a, b int64) int64 { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// Contests returns how many of the games had an opponent.
func (x *Tally) Contests() int { return int(x.GetWins() + x.GetDraws() + x.GetLosses()) }

// Games returns how many games are counted.
func (x *Tally) Games() int { return x.Contests() + int(x.GetBothSides()) }

// SeenFrom returns a game as it stands in the history of one side's player, or nil for no side.
func (x *Entry) SeenFrom(side pb.Side) *Finished {
	opponent := x.GetBlack()
	switch side {
	case pb.Side_SIDE_UNSPECIFIED:
		return nil
	case pb.Side_SIDE_BLACK:
		opponent = x.GetWhite()
	}
	game := &Finished{
		Game: x.GetId(), UnixMs: x.GetUnixMs(), Mode: x.GetSetup().GetMode(), Side: side, Result: x.GetResult(), Points: x.GetPoints(),
		Opponent:  &Occupant{Device: opponent.Owner(), Name: opponent.GetName(), Picture: opponent.GetPicture(), Bot: opponent.Level()},
		Variant:   x.GetSetup().GetVariant().GetName(),
		Partnered: x.GetWhite().GetCredited() != "" || x.GetBlack().GetCredited() != "",
	}
	if _, change, rated := x.Rating(side); rated {
		game.RatingChange = &change
	}
	return game
}

// BothSides reports whether the game was on one remote, with no other player named.
func (x *Finished) BothSides() bool {
	return x.GetMode() == pb.Mode_MODE_HOT_SEAT && !x.GetPartnered()
}

// Rounded returns the rating as it is shown.
func (x *Rating) Rounded() int32 { return int32(math.Round(x.GetValue())) }

// Trail returns a copy of the rating's trail. A profile that has none gets one by undoing the changes in its history.
func (x *Profile) Trail() *RatingTrail {
	if x.GetRatingTrail().GetStride() > 0 {
		return proto.CloneOf(x.GetRatingTrail())
	}
	ratings := []int32{x.GetRating().Rounded()}
	for _, game := range x.GetHistory() {
		if game.RatingChange != nil {
			ratings = append(ratings, ratings[len(ratings)-1]-game.GetRatingChange())
		}
	}
	slices.Reverse(ratings)
	trail := &RatingTrail{Samples: []int32{ratings[0]}, Stride: 1, Peak: ratings[0]}
	for _, rating := range ratings[1:] {
		trail.Add(rating)
	}
	return trail
}

// Add notes the rating after one more game. A full trail drops every second sample.
func (x *RatingTrail) Add(rating int32) {
	x.Games++
	x.Peak = max(x.GetPeak(), rating)
	if x.GetGames()%x.GetStride() == 0 {
		x.Samples = append(x.Samples, rating)
	}
	if len(x.GetSamples()) > maxSamples {
		kept := (len(x.Samples) + 1) / 2
		for i := range kept {
			x.Samples[i] = x.Samples[2*i]
		}
		x.Samples, x.Stride = x.Samples[:kept], 2*x.GetStride()
	}
}

// Until returns the samples, ending with the present rating.
func (x *RatingTrail) Until(present int32) []int32 {
	samples := x.GetSamples()
	if x.GetGames()%x.GetStride() == 0 { // the last is of the latest game
		samples = samples[:max(len(samples)-1, 0)]
	}
	return append(slices.Clip(samples), present)
}
