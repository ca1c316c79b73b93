package tournament

import (
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestAThousandChangesFromTwoNodesTakeFewWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := &storetest.Memory{}
		nodes := []*ledger{newLedger(shared, 0), newLedger(shared, 0)}
		if err := nodes[0].create(t.Context(), Plan{ID: "id", Format: stored.Arena}.tournament("", time.Now())); err != nil {
			t.Fatal(err)
		}
		var joins sync.WaitGroup
		for i := range 1000 {
			time.Sleep(time.Millisecond)
			joins.Go(func() {
				_, err := nodes[i%2].change(t.Context(), "id", func(t *stored.Tournament) error {
					return rules.Join(t, &stored.Occupant{Device: strconv.Itoa(i)}, time.Now())
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		joins.Wait()
		first, _ := nodes[0].read(t.Context(), "id")
		if len(first.Standings) != 1000 || first.GetRevision() > 2*restFrom {
			t.Errorf("%d players after %d writes", len(first.Standings), first.GetRevision())
		}
		time.Sleep(Freshness)
		if again, _ := nodes[0].read(t.Context(), "id"); again != first {
			t.Error("an unchanged tournament was ranked again")
		}
	})
}
