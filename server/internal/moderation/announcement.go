package moderation

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	announcementKey = "moderation/announcement"

	// MaxAnnouncement is how many characters fit in the notice of every screen.
	MaxAnnouncement = 80
	// MaxAnnouncementBytes leaves room in the fullest frame.
	MaxAnnouncementBytes = 160

	longestAnnouncement = 30 * day
)

// Announcement is what the operator tells every screen. The zero one says nothing.
type Announcement struct {
	Message string
	Since   time.Time
	Until   time.Time // zero if it stands until it is withdrawn
}

// Announcements keeps the one announcement that can stand at a time.
type Announcements struct {
	store store.Store
	acts  journal
}

// Announcements returns those in the desk's store.
func (d *Desk) Announcements() Announcements { return Announcements{d.acts.store, d.acts} }

// Make announces a message in place of any other, for a time or, with zero, until it is withdrawn.
func (a Announcements) Make(ctx context.Context, message string, lasts time.Duration) (Announcement, error) {
	message = strings.Join(strings.Fields(message), " ")
	switch {
	case message == "" || !utf8.ValidString(message) || strings.ContainsFunc(message, steersText):
		return Announcement{}, fmt.Errorf("%w: an announcement needs a message of plain text", ErrInvalid)
	case utf8.RuneCountInString(message) > MaxAnnouncement || len(message) > MaxAnnouncementBytes:
		return Announcement{}, fmt.Errorf("%w: an announcement has at most %d characters, in %d bytes", ErrInvalid, MaxAnnouncement, MaxAnnouncementBytes)
	case lasts < 0 || lasts > longestAnnouncement:
		return Announcement{}, fmt.Errorf("%w: an announcement's end is at most %d days away", ErrInvalid, longestAnnouncement/day)
	}
	now := time.Now()
	made := &stored.Announcement{Message: message, UnixMs: now.UnixMilli()}
	if lasts > 0 {
		made.UntilUnixMs = now.Add(lasts).UnixMilli()
	}
	value, err := proto.Marshal(made)
	if err != nil {
		return Announcement{}, err
	}
	return describeAnnouncement(made), a.replace(ctx, value, lasts)
}

// steersText reports whether a character could act on a terminal, or reorder what is around it.
func steersText(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

// Withdraw takes the announcement down, if one stands.
func (a Announcements) Withdraw(ctx context.Context) error { return a.replace(ctx, nil, 0) }

func (a Announcements) replace(ctx context.Context, value []byte, keep time.Duration) error {
	if err := store.Update(ctx, a.store, announcementKey, keep, func([]byte) ([]byte, error) { return value, nil }); err != nil {
		return err
	}
	return a.acts.alertNodes(ctx, newID())
}

// Standing returns the announcement, which is zero if none stands.
func (a Announcements) Standing(ctx context.Context) (Announcement, error) {
	kept := &stored.Announcement{}
	if err := readList(ctx, a.store, announcementKey, kept); err != nil || kept.GetMessage() == "" {
		return Announcement{}, err
	}
	return describeAnnouncement(kept), nil
}

func describeAnnouncement(a *stored.Announcement) Announcement {
	described := Announcement{Message: a.GetMessage(), Since: time.UnixMilli(a.GetUnixMs()).UTC()}
	if a.GetUntilUnixMs() != 0 {
		described.Until = time.UnixMilli(a.GetUntilUnixMs()).UTC()
	}
	return described
}
