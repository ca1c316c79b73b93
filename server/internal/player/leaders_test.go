package player

import (
	"fmt"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestTheLeaderboardDropsTheProvisionalRatingsThatRelease1Ranked(t *testing.T) {
	r := newRig()
	const provisional, established = 30, 25
	for i := range provisional + established {
		rating := &stored.Rating{Value: float64(2000 - i), Deviation: 290}
		if i >= provisional {
			rating.Deviation = 80
		}
		id := fmt.Sprint(i)
		r.put(t, profileKey(id), &stored.Profile{Format: 1, Rating: rating})
		if err := r.store.Rank(t.Context(), leaderIndex, id, rating.GetValue(), leadersKept); err != nil {
			t.Fatal(err)
		}
	}
	leaders := must(r.book.Leaders(t.Context()))
	if len(leaders) != leadersShown || leaders[0].Player() != fmt.Sprint(provisional) {
		t.Errorf("the leaders are %v", leaders)
	}
	if left := must(r.store.Top(t.Context(), leaderIndex, 0, leadersKept)); len(left) != established {
		t.Errorf("the index holds %v", left)
	}
	if kept := must(r.book.Get(t.Context(), "0")).GetRating(); kept.GetValue() != 2000 {
		t.Errorf("a stored rating is now {%v}", kept)
	}
}

func TestAFloodOfOpponentsDoesNotHideARepeat(t *testing.T) {
	p, noon := &stored.Profile{}, time.Unix(1_800_000_000, 0)
	for i := range 2 * maxRivals {
		if repeat := meet(p, fmt.Sprint(i), noon); repeat != (i >= maxRivals) {
			t.Fatalf("opponent %d is a repeat: %v", i, repeat)
		}
	}
	if !meet(p, "0", noon.Add(rivalryLasts-time.Second)) || meet(p, "0", noon.Add(rivalryLasts)) || len(p.GetRivals()) != 1 {
		t.Errorf("after a day the rivals are %v", p.GetRivals())
	}
}
