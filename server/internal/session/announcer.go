package session

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// announcementLeads is how long a new announcement comes before any other notice.
const announcementLeads = 5 * time.Second

// announcer shows the operator's announcement on every screen of a node.
type announcer struct {
	audience func() []*Session
	showing  atomic.Pointer[ui.Announcement]

	mu         sync.Mutex
	standing   moderation.Announcement
	leadsUntil time.Time
	next       *time.Timer // of the next change to what is showing
}

// take replaces the announcement, unless it is the same one.
func (a *announcer) take(standing moderation.Announcement) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if standing != a.standing {
		a.standing, a.leadsUntil = standing, time.Now().Add(announcementLeads)
		a.show()
	}
}

// show tells every session how the announcement stands now. Its caller holds mu.
func (a *announcer) show() {
	now, until := time.Now(), a.standing.Until
	var showing ui.Announcement
	var changes time.Time
	if a.standing.Message != "" && (until.IsZero() || until.After(now)) {
		showing = ui.Announcement{Text: text.Worded(text.New("notice.announcement", a.standing.Message).Wire()), Leads: now.Before(a.leadsUntil)}
		if changes = until; showing.Leads && (until.IsZero() || a.leadsUntil.Before(until)) {
			changes = a.leadsUntil
		}
	}
	a.showAgainAt(changes)
	a.showing.Store(&showing)
	for _, s := range a.audience() {
		a.tell(s)
		go s.background(nil)
	}
}

// showAgainAt takes the zero time for never.
func (a *announcer) showAgainAt(at time.Time) {
	if a.next != nil {
		a.next.Stop()
	}
	if !at.IsZero() {
		a.next = time.AfterFunc(time.Until(at), func() {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.show()
		})
	}
}

// tell reads what is showing under the session's lock, so that of two calls the later brings the newer.
func (a *announcer) tell(s *Session) {
	s.update(func(c *ui.Context) {
		if showing := a.showing.Load(); showing != nil {
			c.SetAnnouncement(*showing)
		}
	})
}
