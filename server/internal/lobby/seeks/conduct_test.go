package seeks

import (
	"slices"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func sideOf(game stage.Summary, s *seeker) pb.Side {
	if game.White.Player() == s.id {
		return games.White
	}
	return games.Black
}

// abort pairs two, and settles their game twice over as one that the first never played.
func (r *rig) abort(idle, other *seeker, changes ...func(*stage.Summary)) string {
	r.Helper()
	game := r.paired(idle.seek(blitz), other.seek(blitz))
	game.Result = &pb.Result{Ending: pb.Ending_ENDING_ABORTED, NeverPlayed: sideOf(game, idle)}
	game.EndedAt, game.HadChance = time.Now(), true
	for _, change := range changes {
		change(&game)
	}
	for range 2 {
		must(r, r.queue.Judge(r.Context(), game, nil))
	}
	return game.ID
}

func TestAnAborterWaitsLongerEachTimeUntilItIsForgotten(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann := r.player()
		for _, step := range []struct{ after, hold time.Duration }{{0, 10}, {0, 20}, {0, 40}, {72 * time.Hour, 10}} {
			r.wait(step.after)
			r.abort(ann, r.player())
			ended := time.Now()
			state := ann.seek(blitz).state()
			equal(r, "why", state.Held, HeldForAborts)
			equal(r, "how long", state.HeldUntil.Sub(ended), step.hold*time.Second)
			bob := r.seek(blitz)
			r.waiting(ann, bob)
			r.wait(step.hold * time.Second)
			r.paired(ann, bob)
		}
	})
}

func TestAnAbortKeepsTwoApartForAWhile(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.player(), r.player()
		game := r.abort(ann, bob)
		equal(r, "let down", [2]bool{LetDown(ann.profile(), game), LetDown(bob.profile(), game)}, [2]bool{false, true})
		ann.seek(blitz)
		bob.seek(blitz)
		r.wait(keptApart - time.Second)
		r.waiting(ann, bob)
		r.wait(time.Second)
		r.paired(ann, bob)
	})
}

func TestWhoWasLetDownGoesBeforeAnOlderAndNearerSeeker(t *testing.T) {
	inQueue(t, func(r *rig) {
		bob, older := r.player(), r.player()
		r.abort(r.player(), bob)
		bob.rating, older.rating = 1360, 1550
		older.seek(blitz)
		bob.seek(blitz)
		r.paired(bob, r.seek(blitz))
	})
}

func TestOutagesCountAgainstNobody(t *testing.T) {
	for name, outage := range map[string]func(*stage.Summary){
		"a reloaded room":     func(g *stage.Summary) { g.HadChance = false },
		"a dead node":         func(g *stage.Summary) { g.Setup.SoughtOn[0] = deadNode },
		"an operator's abort": func(g *stage.Summary) { g.Result.NeverPlayed = games.Nobody },
	} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, func(r *rig) {
				ann, bob := r.player(), r.player()
				r.abort(ann, bob, outage)
				r.paired(ann.seek(blitz), bob.seek(blitz))
			})
		})
	}
}

func TestColoursAlternateAgainstNewcomers(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, previous := r.player(), games.Nobody
		for played := range 20 {
			side := sideOf(r.paired(ann.seek(blitz), r.seek(blitz)), ann)
			if side == previous {
				r.Fatalf("%v again after %d games", side, played)
			}
			previous = side
			_, err := r.queue.Players.Update(r.Context(), ann.id, func(p *stored.Profile) {
				p.History = slices.Insert(p.History, 0, &stored.Finished{Mode: pb.Mode_MODE_ONLINE, Side: side})
			})
			must(r, err)
		}
	})
}
