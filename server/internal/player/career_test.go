package player

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// playRated has a player win two games, draw one and lose one in every four, each recorded
// twice. It returns their rating before the first and after each.
func (r *rig) playRated(t *testing.T, player string, count int) []int32 {
	profile := func() *stored.Profile { return must(r.book.Get(t.Context(), player)) }
	ratings := []int32{profile().GetRating().Rounded()}
	for i := range count {
		opponent := &stored.Occupant{Device: strconv.Itoa(i), Rating: &stored.Rating{Value: 1500, Deviation: 60}}
		game := stage.Summary{
			ID: player + strconv.Itoa(i), Turn: 20, EndedAt: time.UnixMilli(int64(i + 1)),
			Result: &pb.Result{Winner: []pb.Side{games.White, games.White, games.Nobody, games.Black}[i%4], Ending: pb.Ending_ENDING_RESIGNED},
			Draft:  stage.Draft{Setup: &stored.Setup{Rated: true}, White: Occupant(player, profile()), Black: opponent},
		}
		must(r.book.Record(t.Context(), game))
		must(r.book.Record(t.Context(), game))
		ratings = append(ratings, profile().GetRating().Rounded())
	}
	return ratings
}

func plotted(p *stored.Profile) []int32 { return p.Trail().Until(p.GetRating().Rounded()) }

func TestTheRecordAndTheTrailCoverGamesThatHaveLeftTheHistory(t *testing.T) {
	r := newRig()
	ann := r.register(t).Player
	ratings := r.playRated(t, ann, 202)
	profile := must(r.book.Get(t.Context(), ann))
	if got := profile.Record(); !proto.Equal(got, &stored.Tally{Wins: 102, Draws: 50, Losses: 50, SinceUnixMs: 1}) {
		t.Errorf("the record is {%v}", got)
	}
	var want []int32
	for i := 0; i < 202; i += 8 {
		want = append(want, ratings[i])
	}
	if got := plotted(profile); !slices.Equal(got, append(want, ratings[202])) || profile.Trail().GetPeak() != slices.Max(ratings) {
		t.Errorf("the trail is {%v}, of the ratings %v", profile.Trail(), ratings)
	}
}

func TestAProfileOfRelease1GetsItsTrailFromItsHistory(t *testing.T) {
	r := newRig()
	ann := r.register(t).Player
	ratings := r.playRated(t, ann, 9)
	profile := must(r.book.Update(t.Context(), ann, func(p *stored.Profile) {
		p.RatingTrail = nil
		p.History = append(p.History, &stored.Finished{Mode: pb.Mode_MODE_HOT_SEAT, Side: games.White, Result: &pb.Result{Winner: games.White}})
	}))
	if got := plotted(profile); !slices.Equal(got, ratings) || profile.Record().Contests() != 9 {
		t.Errorf("the trail is %v, want %v; the record is {%v}", got, ratings, profile.Record())
	}
}

func TestAnAccountInheritsTheWholeRecordAndTheTrailOfTheRatingThatItKeeps(t *testing.T) {
	for _, own := range []int{0, 8} {
		r := newRig()
		account, guest := r.register(t).Player, r.register(t).Player
		r.playRated(t, account, own)
		r.playRated(t, guest, 60)
		left, kept := must(r.book.Get(t.Context(), guest)), must(r.book.Get(t.Context(), account))
		if own == 0 {
			kept = left
		}
		for range 2 {
			if err := r.book.Inherit(t.Context(), account, guest, left); err != nil {
				t.Fatal(err)
			}
		}
		heir := must(r.book.Get(t.Context(), account))
		if heir.Record().Games() != 60+own || !slices.Equal(plotted(heir), plotted(kept)) {
			t.Errorf("with %d games of its own: the record is {%v}, and the trail {%v}", own, heir.Record(), heir.Trail())
		}
	}
}

func TestWhatAnAccountInheritsKeepsToItsLimits(t *testing.T) {
	r := newRig()
	account, guest := r.register(t).Player, r.register(t).Player
	fill := func(p *stored.Profile, prefix, other string, mistakes int) {
		p.Blocked = []*stored.Occupant{{Device: other}}
		for i := range stored.MaxBlocked - 2 {
			p.Blocked = append(p.Blocked, &stored.Occupant{Device: prefix + strconv.Itoa(i)})
		}
		for i := range uint32(mistakes) {
			p.EnsurePractice().Mistakes = append(p.GetPractice().GetMistakes(), &stored.Mistake{Game: prefix, Turn: i, Loss: i})
		}
		p.Practice.Mistakes[0] = &stored.Mistake{Game: "shared", Loss: 900}
	}
	must(r.book.Update(t.Context(), account, func(p *stored.Profile) { fill(p, "own", guest, stored.MaxMistakes-1) }))
	left := &stored.Profile{}
	fill(left, "left", account, stored.MaxMistakes)
	if err := r.book.Inherit(t.Context(), account, guest, left); err != nil {
		t.Fatal(err)
	}
	heir := must(r.book.Get(t.Context(), account))
	if practice := heir.GetPractice(); len(practice.GetMistakes()) != stored.MaxMistakes || practice.Mistake("left", stored.MaxMistakes-1) == nil {
		t.Errorf("the mistakes are {%v}, want the account's and the worst new one", practice)
	}
	if len(heir.GetBlocked()) != stored.MaxBlocked || heir.Blocks(account) || heir.Blocks(guest) {
		t.Errorf("it blocks %v", heir.GetBlocked())
	}
}
