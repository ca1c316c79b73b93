package simulation

import (
	"strings"
	"sync/atomic"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

const (
	// linkPatience is how long two devices try to link before they start afresh.
	linkPatience = 20 * time.Second
	// stepsTogether is how many times each of them then looks for a key to press.
	stepsTogether = 40
)

var (
	toLinkCode = route{"home": "home.more", "more": "more.account", "account": "account.link"}
	toDevices  = route{"home": "home.more", "more": "more.account", "account": "account.devices"}
)

// loan is one attempt to add the holder's player to another device.
type loan struct {
	*party
	holder, other *client
	player        string
	began         time.Time
	agrees        bool // the holder means to say yes

	code      atomic.Value // the last that the holder has shown
	confirmed atomic.Bool  // it may have said yes
	over      atomic.Bool
}

// lendToDevices turns one device away, then links another, plays on both and removes
// it, until that has been done with no fault.
func (c *client) lendToDevices(p *party) {
	for last := false; !last && c.stays(p); {
		if last = !c.world.stormy(); last {
			c.awaitCalm()
		}
		c.newLoan(p, false).link()
		l := c.newLoan(p, true)
		if l.link() {
			l.playTogether()
		} else if last {
			c.world.broken(ownDevices, "no device could link with run %d", c.run)
		}
		l.recall()
	}
	for c.stays(p) && (c.screen() != "home" || c.offers("home.resume")) { // a failover may have brought a game back
		if c.resign(p); c.offers("home.resume") {
			c.choose("home.resume")
		} else {
			c.press(servertest.Back)
		}
	}
}

func (c *client) newLoan(p *party, agrees bool) *loan {
	l := &loan{party: p, holder: c, other: c.world.newClient(), player: c.player, began: time.Now(), agrees: agrees}
	l.code.Store("")
	return l
}

func (l *loan) goesOn(c *client) bool {
	return c.stays(l.party) && !l.over.Load() && time.Since(l.began) < linkPatience
}

// link reports whether the other device has the player.
func (l *loan) link() bool {
	asked := make(chan struct{})
	go func() {
		defer close(asked)
		l.ask()
	}()
	l.offer()
	l.holder.idleDuring(func() { <-asked })
	return l.other.player == l.player
}

func (l *loan) offer() {
	for c := l.holder; l.goesOn(c); {
		switch title := c.view.GetScreen().GetTitle(); {
		case c.playing():
			c.follow(toResign)
		case c.screen() == "confirm_link" && l.agrees:
			l.confirmed.Store(true)
			c.choose("confirm.yes")
		case c.screen() == "confirm_link":
			c.press(servertest.Back)
		case title.GetId() == "link_offer.code":
			l.code.Store(strings.ReplaceAll(title.GetArgs()[0], " ", ""))
		case c.screen() != "link_offer":
			c.follow(toLinkCode)
		}
	}
}

func (l *loan) ask() {
	c := l.other
	defer l.over.Store(true)
	defer c.hangUp()
	for l.goesOn(c) && c.player != l.player {
		switch code := l.code.Load().(string); {
		case c.offers("await_link.done") && !l.agrees:
			return
		case code != "" && (c.screen() != "await_link" || c.offers("await_link.done")):
			c.send(&pb.Input{Kind: &pb.Input_Link{Link: &pb.Link{Code: code}}})
		}
	}
	if c.player == l.player && !l.confirmed.Load() {
		c.world.broken(ownDevices, "run %d has the player of run %d, which never said yes", c.run, l.holder.run)
	}
}

// playTogether has the two devices take the player's turns in turn, which checkInputs then judges.
func (l *loan) playTogether() {
	holder, other := l.holder, l.other
	for holder.stays(l.party) && !holder.playing() {
		holder.createOrResume(l.game)
	}
	game := holder.view.GetTable().GetGame()
	step := func(c *client, share uint32) {
		if table := c.view.GetTable(); table.GetGame() == game && table.GetTurn()/2%2 == share {
			c.play()
		}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer other.hangUp()
		other.idle(0)
		other.send(&pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: game}}})
		for i := 0; i < stepsTogether && other.stays(l.party); i++ {
			step(other, 0)
		}
	}()
	for i := 0; i < stepsTogether && holder.stays(l.party); i++ {
		step(holder, 1)
	}
	holder.idleDuring(func() { <-done })
}

// recall removes every device but the holder, and checks that the other no longer has the player.
func (l *loan) recall() {
	c, w := l.holder, l.holder.world
	for removed := false; !removed && c.stays(l.party); {
		switch {
		case c.playing():
			c.follow(toResign)
		case c.screen() == "confirm":
			c.choose("confirm.yes") // an earlier loan may have left another device
		case c.screen() != "devices":
			c.follow(toDevices)
		case len(c.view.GetScreen().GetRows()) > 1:
			c.chooseRow(1)
		default:
			removed = true
		}
	}
	c.idleDuring(func() { l.other.greet() })
	if l.other.player == l.player && !w.overdue() && !w.losses.since(l.began.Add(-calm)) {
		w.broken(ownDevices, "device %s came back after it was removed", player.DeviceID(l.other.token))
	}
}
