package membership

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withTwo(t *testing.T, shared bool, test func(t *testing.T, s *storetest.Flaky, a, b *Members)) {
	synctest.Test(t, func(t *testing.T) {
		s := &storetest.Flaky{Store: &storetest.Memory{}}
		a, err := Join(t.Context(), s, shared)
		must(t, err)
		b, err := Join(t.Context(), s, shared)
		must(t, err)
		test(t, s, a, b)
	})
}

func wantCensus(t *testing.T, by *Members, living []store.Node, dead ...store.Node) {
	t.Helper()
	gotLiving, gotDead, err := by.Census(t.Context())
	must(t, err)
	if slices.Sort(living); !slices.Equal(gotLiving, living) || !slices.Equal(gotDead, dead) {
		t.Fatalf("%v live and %v are dead, want %v and %v", gotLiving, gotDead, living, dead)
	}
}

func TestANodeKnowsOfItsDeathNoLaterThanOthersDo(t *testing.T) {
	withTwo(t, true, func(t *testing.T, _ *storetest.Flaky, a, b *Members) {
		first := a.Term(time.Now())
		time.Sleep(Life - time.Millisecond)
		wantCensus(t, b, []store.Node{a.Self(), b.Self()})
		time.Sleep(time.Millisecond)
		if term := a.Term(time.Now()); term != Lapsed {
			t.Fatalf("its term is still %d", term)
		}
		wantCensus(t, b, []store.Node{b.Self()}, a.Self())

		must(t, b.Strike(t.Context(), a.Self()))
		wantCensus(t, b, []store.Node{b.Self()})
		must(t, a.Renew(t.Context()))
		wantCensus(t, b, []store.Node{a.Self(), b.Self()})
		if term := a.Term(time.Now()); term == first || term == Lapsed {
			t.Fatalf("it came back in term %d, after %d", term, first)
		}
	})
}

func TestATermOutlastsFailedRenewalsButNotALostKey(t *testing.T) {
	withTwo(t, true, func(t *testing.T, s *storetest.Flaky, a, _ *Members) {
		first := a.Term(time.Now())
		for i := range 20 {
			time.Sleep(RenewEvery)
			s.SetDown(i%4 != 3)
			_ = a.Renew(t.Context())
			if term := a.Term(time.Now()); term != first {
				t.Fatalf("renewal %d left it in term %d", i, term)
			}
		}
		must(t, s.Swap(t.Context(), key(a.Self()), beat, nil, 0))
		_ = a.Renew(t.Context())
		if a.Term(time.Now()) == first {
			t.Fatal("its term went on, though others may have found it dead")
		}
	})
}

func TestANodeThatLeavesIsDeadAtOnce(t *testing.T) {
	withTwo(t, true, func(t *testing.T, _ *storetest.Flaky, a, b *Members) {
		must(t, a.Leave(t.Context()))
		wantCensus(t, b, []store.Node{b.Self()}, a.Self())
	})
}

func TestALivingNodeThatWasStruckOffListsItselfAgain(t *testing.T) {
	withTwo(t, true, func(t *testing.T, _ *storetest.Flaky, a, b *Members) {
		must(t, b.Strike(t.Context(), a.Self()))
		wantCensus(t, a, []store.Node{a.Self(), b.Self()})
		wantCensus(t, b, []store.Node{a.Self(), b.Self()})
	})
}

func TestOnAnUnsharedStoreTheLastRunIsDeadAtOnce(t *testing.T) {
	withTwo(t, false, func(t *testing.T, _ *storetest.Flaky, last, this *Members) {
		wantCensus(t, this, []store.Node{this.Self()}, last.Self())
	})
}

func TestNoNodeHasANumberOfRelease1(t *testing.T) {
	for range 100 {
		if node := newNode(); node == 0 || node%2 == 1 {
			t.Fatalf("a node is numbered %v", node)
		}
	}
}

// pulsing has two nodes renew and count until each knows the other's pulse.
func pulsing(t *testing.T, a, b *Members) {
	for range 3 {
		time.Sleep(RenewEvery)
		for _, m := range []*Members{b, a} {
			must(t, m.Renew(t.Context()))
			wantCensus(t, m, []store.Node{a.Self(), b.Self()})
		}
	}
}

func TestAPulseNeverOutlastsItsNode(t *testing.T) {
	const step = 50 * time.Millisecond
	for counting := time.Duration(0); counting < Life; counting += step { // how long it goes on after its last renewal
		withTwo(t, true, func(t *testing.T, _ *storetest.Flaky, a, b *Members) {
			pulsing(t, a, b)
			for since := time.Duration(0); since < Life; since += step {
				if since <= counting {
					wantCensus(t, a, []store.Node{a.Self(), b.Self()})
				}
				must(t, b.Renew(t.Context()))
				wantCensus(t, b, []store.Node{a.Self(), b.Self()})
				time.Sleep(step)
			}
			wantCensus(t, b, []store.Node{b.Self()}, a.Self())
		})
	}
}

func TestLeavingEndsAPulseAtOnce(t *testing.T) {
	withTwo(t, true, func(t *testing.T, _ *storetest.Flaky, a, b *Members) {
		pulsing(t, a, b)
		must(t, a.Leave(t.Context()))
		wantCensus(t, b, []store.Node{b.Self()}, a.Self())
	})
}

func TestANodeWithoutAPulseLivesByItsKey(t *testing.T) { // as release 1's do
	withTwo(t, true, func(t *testing.T, _ *storetest.Flaky, a, b *Members) {
		for range 20 {
			time.Sleep(RenewEvery)
			must(t, a.Renew(t.Context()))
			must(t, b.Renew(t.Context()))
			wantCensus(t, b, []store.Node{a.Self(), b.Self()})
		}
	})
}
