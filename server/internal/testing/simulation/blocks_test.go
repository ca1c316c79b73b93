package simulation

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
)

var (
	toSlowSeeking = route{"home": "home.quick", "quick": "quick.10+10"} // a queue that the seekers leave alone
	toBlocking    = route{"result": "person.open", "person": "person.block", "confirm": "confirm.yes"}
)

// startFeud has two players meet in quick matches until one has blocked the other. Both then go on seeking.
func (w *world) startFeud() {
	w.start(&party{}, (*client).blockOpponent, (*client).keepSeeking)
}

// blockOpponent checks that no game with an opponent is created once the screen has said that they are blocked.
func (c *client) blockOpponent(p *party) {
	defer p.done.Store(true)
	var blockedAt time.Time
	for blockedAt.IsZero() && c.stays(p) {
		switch {
		case c.playing():
			c.playThenResign()
		case c.offers("person.unblock"):
			blockedAt = time.Now()
		case c.offers("person.open") || c.screen() == "person" || c.screen() == "confirm":
			c.follow(toBlocking)
		case c.screen() != "seeking":
			c.follow(toSlowSeeking)
		}
	}
	w, earlier := c.world, c.view.GetTable().GetGame()
	for c.stays(p) && (!w.calm() || time.Since(blockedAt) < 10*time.Second) {
		if game := c.view.GetTable().GetGame(); c.playing() && game != earlier {
			if earlier = game; w.createdAfter(game, blockedAt) && !w.losses.since(blockedAt.Add(-calm)) {
				w.broken(keptApart, "%s was paired in %s with the player whom they blocked", player.DeviceID(c.token), game)
			}
		}
		c.seekAndResign()
	}
	c.goHome()
}

func (c *client) keepSeeking(p *party) {
	for c.stays(p) {
		c.seekAndResign()
	}
	c.goHome()
}

// playThenResign waits until both have rolled, as an aborted game would keep the two apart by itself.
func (c *client) playThenResign() {
	if c.view.GetTable().GetTurn() <= 2 {
		c.play()
	} else {
		c.follow(toResign)
	}
}

func (c *client) seekAndResign() {
	if c.playing() {
		c.playThenResign()
	} else if c.screen() != "seeking" {
		c.follow(toSlowSeeking)
	}
}

// goHome resigns any game on the way.
func (c *client) goHome() {
	for c.stays(&party{}) && c.screen() != "home" {
		if c.playing() {
			c.follow(toResign)
		} else {
			c.follow(nil)
		}
	}
}

func (w *world) createdAfter(game string, t time.Time) bool {
	log := w.logOf(game)
	return len(log) > 0 && log[0].GetUnixMs() > t.UnixMilli()
}

func forgetBlocks(_, next *stored.Ticket) { next.Avoids = nil }
