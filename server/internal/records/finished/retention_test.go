package finished_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/finished"
)

func TestOnlyANewStoreOrAConfirmationShortensTheRetention(t *testing.T) {
	const usual, ever = finished.DefaultKeep, finished.ForEver
	type start struct{ keep, confirmed, want time.Duration }
	for name, c := range map[string]struct {
		games  []played
		starts []start
	}{
		"a new store":          {nil, []start{{time.Hour, 0, time.Hour}, {time.Minute, 0, time.Hour}, {0, 0, usual}}},
		"a store of release 1": {sample[:1], []start{{time.Hour, 0, usual}, {time.Hour, time.Hour, time.Hour}, {time.Hour, 0, time.Hour}, {time.Minute, time.Hour, time.Hour}}},
		"a forgotten flag":     {nil, []start{{-time.Hour, 0, ever}, {0, 0, ever}, {0, usual, usual}}},
	} {
		s := storeOfRelease1(t, c.games...)
		for i, start := range c.starts {
			got, err := finished.Options{Keep: start.keep, ConfirmedKeep: start.confirmed}.SafeKeep(t.Context(), s)
			must(t, err)
			equal(t, fmt.Sprint(name, ", start ", i+1), got, start.want)
		}
	}
}
