//go:build linux

package chaos

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// The rows of a report.
const (
	noFault          = "none"
	killed           = "SIGKILL"
	terminated       = "SIGTERM"
	frozen           = "SIGSTOP"
	frozenWithPlayer = "SIGSTOP, a player on it"
	redisRestarted   = "Redis restarts"
	redisAway        = "Redis is away 2 s"
)

var targets = map[string]time.Duration{killed: 3 * time.Second, terminated: 500 * time.Millisecond}

type report struct {
	faults []fault
	pauses map[string][]time.Duration // for each game that a fault touched

	// Appends seen after thaws: under leases that had been lost, and under any.
	staleTried, staleStored, monitored int
}

type fault struct {
	kind string
	at   time.Time
}

func (r *report) begin(kind string) { r.faults = append(r.faults, fault{kind, time.Now()}) }

func (r *report) count(kind string) (n int) {
	for _, f := range r.faults {
		if f.kind == kind {
			n++
		}
	}
	return n
}

// measure notes how long the latest fault held these games up.
func (r *report) measure(row string, pairs []*pair) {
	if r.pauses == nil {
		r.pauses = map[string][]time.Duration{}
	}
	for _, p := range pairs {
		r.pauses[row] = append(r.pauses[row], p.longestPause(r.faults[len(r.faults)-1].at))
	}
}

// blame returns the kind of fault that was nearest in time to a loss.
func (r *report) blame(l loss) string {
	return slices.MinFunc(r.faults, func(a, b fault) int { return int(a.at.Sub(l.at).Abs() - b.at.Sub(l.at).Abs()) }).kind
}

func (r *report) print(to io.Writer, found findings) {
	losses := map[string]int{}
	for _, l := range found.losses {
		losses[r.blame(l)]++
	}
	columns := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "fault\tcount\tlosses\tgames hit\tmedian pause\tworst\ttarget")
	for _, row := range []string{noFault, killed, terminated, frozen, frozenWithPlayer, redisRestarted, redisAway} {
		pauses := slices.Sorted(slices.Values(r.pauses[row]))
		if len(pauses) == 0 {
			continue
		}
		counts, verdict := fmt.Sprintf("%d\t%d", r.count(row), losses[row]), ""
		if row == frozenWithPlayer {
			counts = "\t"
		}
		if target, ok := targets[row]; ok {
			within, _ := slices.BinarySearch(pauses, target)
			verdict = fmt.Sprintf("%v: %d over", target, len(pauses)-within)
		}
		fmt.Fprintf(columns, "%s\t%s\t%d\t%d ms\t%d ms\t%s\n", row, counts, len(pauses),
			pauses[len(pauses)/2].Milliseconds(), pauses[len(pauses)-1].Milliseconds(), verdict)
	}
	_ = columns.Flush()
	fmt.Fprintf(to, "A pause includes up to %v of thinking.\n", think)
	fmt.Fprintf(to, "%d games (%d finished), %d states shown, %d moves accepted: %d lost or doubled.\n",
		found.games, found.finished, found.states, found.moves, len(found.losses))
	fmt.Fprintf(to, "After thaws, %d appends were stored. Under lost leases %d were tried and %d stored.\n", r.monitored, r.staleTried, r.staleStored)
}
