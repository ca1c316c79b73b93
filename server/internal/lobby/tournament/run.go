package tournament

import (
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// A job that has not read its tournament for so long was held up, or has moved to another node.
const lapse = 8 * time.Second

// run is what a job remembers between steps. Losing it costs some repeated work, and
// gives absent players and late results their time afresh.
type run struct {
	// since is when the job began to step with no lapse and no failure to read.
	since      time.Time
	listed     *stored.TournamentHead
	attendance attendance
	offline    map[string]time.Time // since when, for each free player who is
	told       map[string]telling   // by game
	expiry     *time.Timer
}

// runs holds the run of each job between its steps. The zero value is empty.
type runs struct {
	mu     sync.Mutex
	parked map[string]*run
}

// take returns a tournament's run, or nil. The caller must park or stop it.
func (rs *runs) take(id string) *run {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.parked[id]
	if r != nil {
		r.expiry.Stop()
		delete(rs.parked, id)
	}
	return r
}

// park keeps a run until the next step, or a lapse.
func (rs *runs) park(id string, r *run) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.parked == nil {
		rs.parked = map[string]*run{}
	}
	rs.parked[id] = r
	r.expiry = time.AfterFunc(lapse, func() { rs.take(id).stop() })
}

func (rs *runs) close() {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.parked {
		r.expiry.Stop()
		r.stop()
	}
	clear(rs.parked)
}

func (r *run) stop() {
	if r != nil {
		r.attendance.stop()
	}
}
