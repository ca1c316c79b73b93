// Package device is one viewer: its stack of screens, its sources of keys, and how it
// sees a table. It is pure. An input changes the screens and may return an
// Effect for its caller to carry out; Wants says what else the screens need.
package device

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Device is not safe for concurrent use.
type Device struct {
	id      string
	profile *stored.Profile
	site    Site
	now     time.Time // as of the latest call

	stack    []layer // the home screen first
	notice   *pb.Text
	bookmark lastBookmark

	sources []*Source // its own first

	// For the input in hand, until its effect is done:
	source    *Source
	onSuccess func()
	command   stage.Command

	game        string // the id of the game in the stack, or empty
	scene       *stage.Scene
	focus       stage.Focus
	flipped     bool // a spectator's choice
	resultShown bool

	live       []stage.Summary
	leaders    []*stored.Occupant
	invitation *pb.Invitation // the last one drawn, as a QR code is slow to make
	pairing    string
	uploadCode string
}

// Site is what a device needs to know of its server.
type Site struct {
	BaseURL  string // the start of links
	Variants variants.List
}

// New returns a device on its home screen.
func New(id string, profile *stored.Profile, site Site, now time.Time) *Device {
	d := &Device{id: id, profile: profile, site: site, now: now}
	d.AddSource()
	d.open(homeScreen, "")
	return d
}

// Profile returns the device's profile, which nobody may change.
func (d *Device) Profile() *stored.Profile { return d.profile }

// SetProfile takes the profile as it now stands in the store.
func (d *Device) SetProfile(profile *stored.Profile) {
	before := d.profile
	d.profile = profile
	d.followImports(before)
	d.redraw()
}

// SetLive takes the games that can be watched, best first.
func (d *Device) SetLive(games []stage.Summary) {
	d.live = games
	d.redraw()
}

// SetLeaders takes the leaderboard.
func (d *Device) SetLeaders(players []*stored.Occupant) {
	d.leaders = players
	d.redraw()
}

// Notify shows a notice until the next key.
func (d *Device) Notify(text *pb.Text) {
	d.notice = text
	d.redraw()
}

var say = phrase.New
