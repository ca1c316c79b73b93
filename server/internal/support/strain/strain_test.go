package strain

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

var periods = map[byte]Reading{
	'.': {CPU: 0.4, Keys: 5000},
	'F': {CPU: 0.95, Keys: 20_000, Arrivals: 1000},            // full of play
	'f': {CPU: 0.6, Keys: 17_000},                             // nearly full
	'Q': {CPU: 0.45, Queued: 0.3, Keys: 10_000},               // full, on cores that are shared
	'n': {CPU: 0.1, Queued: 0.9, Keys: 2000},                  // beside a busy neighbour
	'a': {CPU: 1, Queued: 0.9, Keys: 12_000, Arrivals: 7_000}, // a crowd arrives
	'b': {CPU: 1, Queued: 0.9, Keys: 20},                      // a family's bot thinks on the only core
}

func TestStrainFollowsLastingPlay(t *testing.T) {
	for name, c := range map[string]struct{ load, want string }{
		"full cores":             {"FFFFFFF", "-----SS"},
		"shared cores":           {"QQQQQQQ", "-----SS"},
		"stalls":                 {"FFFFF.....FF..FF..F.F.", "----------------------"},
		"mostly full":            {"FFF.FFF.FF", "---------S"},
		"nearly full":            {"ffffffff", "--------"},
		"a busy neighbour":       {"nnnnnnnn", "--------"},
		"a crowd arriving":       {"aaaaaaaa", "--------"},
		"a bot":                  {"bbbbbbbb", "--------"},
		"a slight easing":        {"FFFFFFffffff", "-----SSSSSSS"},
		"the refused keep on":    {"FFFFFFaaaaaa", "-----SSSSSSS"},
		"the load comes back":    {"FFFFFF..FF", "-----SS--S"},
		"a long strain, and end": {"FFFFFFFFFFFFFFFFFFFFFF.............", "-----SSSSSSSSSSSSSSSSSSSSSSSSSSSS--"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var gauge Gauge
			var got strings.Builder
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			told := make(chan bool, len(c.load))
			load := make(chan Reading, 1)
			go gauge.Watch(ctx, func() Reading { return <-load }, func(strained bool, _ Reading) { told <- strained })
			for _, period := range []byte(c.load) {
				load <- periods[period]
				time.Sleep(Period)
				synctest.Wait()
				got.WriteString(map[bool]string{false: "-", true: "S"}[gauge.Strained()])
			}
			if changes := strings.Count(c.want, "-S") + strings.Count(c.want, "S-"); got.String() != c.want || len(told) != changes {
				t.Errorf("%s: got %s and %d changes, want %s and %d", name, &got, len(told), c.want, changes)
			}
		})
	}
}

func TestAReadingIsOfTheTimeSinceTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		counts := metrics.New()
		counts.Sockets.Add(100)
		read := OfProcess(counts)
		counts.Sockets.Add(3)
		counts.Rooms.Inc()
		counts.Keys.Inc()
		time.Sleep(Period)
		if r := read(); r.Keys != 4 || r.Arrivals != 16 {
			t.Errorf("got %+v", r)
		}
		counts.Sockets.Sub(50)
		time.Sleep(Period)
		if r := read(); r.Keys != 0 || r.Arrivals != 0 {
			t.Errorf("then got %+v", r)
		}
	})
	before := totals{cpu: time.Second, tasks: 100, queued: 100}
	after := totals{at: before.at.Add(time.Second), cpu: 4 * time.Second, tasks: 140, queued: 110}
	if r := after.since(before, 4); r.CPU != 0.75 || r.Queued != 0.25 {
		t.Errorf("got %+v", r)
	}
}
