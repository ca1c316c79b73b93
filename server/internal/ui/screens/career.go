package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// ratingScaleStep is what the ends of a rating's scale are multiples of.
const ratingScaleStep = 50

// describeCareer adds a player's record and the course of their rating, as far as they have either.
func describeCareer(profile *stored.Profile, p *ui.Page) {
	if record := profile.Record(); record.Contests() > 0 {
		p.Say(say("history.record", int(record.GetWins()), int(record.GetDraws()), int(record.GetLosses())))
	}
	trail := profile.Trail()
	ratings := trail.Until(profile.GetRating().Rounded())
	if len(ratings) < 2 {
		return
	}
	lowest, highest := slices.Min(ratings), slices.Max(ratings)
	p.Say(say("history.rating", int(ratings[0]), int(profile.GetRating().Rounded()), int(max(trail.GetPeak(), highest))))
	p.Plot = &pb.Plot{
		Label: say("history.plot", int(trail.GetGames())).Wire(), Values: ratings, Marked: new(uint32(len(ratings) - 1)),
		Low: lowest / ratingScaleStep * ratingScaleStep, High: (highest/ratingScaleStep + 1) * ratingScaleStep,
	}
}
