package ui

import "github.com/rollroom/rollroom/server/internal/ui/text"

// Announcement is the operator's word to every screen. It shows wherever there is no other notice.
type Announcement struct {
	Text text.Text // zero if there is none
	// Leads puts it before other notices, until the next key or notice.
	Leads bool
}

// notices are what a device says over whichever screen is open.
type notices struct {
	latest       text.Text
	announcement Announcement
}

// Notify shows a notice until the next key. The zero text clears it.
func (c *Context) Notify(notice text.Text) {
	if n := &c.notices; !notice.IsZero() || !n.latest.IsZero() || n.announcement.Leads {
		n.latest, n.announcement.Leads = notice, false
		c.Redraw()
	}
}

// Notice returns what Notify was last given.
func (c *Context) Notice() text.Text { return c.notices.latest }

// SetAnnouncement replaces the announcement.
func (c *Context) SetAnnouncement(announcement Announcement) {
	c.notices.announcement = announcement
	c.Redraw()
}

// Announcement returns the one that stands.
func (c *Context) Announcement() Announcement { return c.notices.announcement }
