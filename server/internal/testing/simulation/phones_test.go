package simulation

import (
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// keysByPhone is how many keys a phone presses before it is revoked.
const keysByPhone = 25

// phoneInputs holds what each OK of a phone was for, in order, by game.
type phoneInputs struct {
	mu    sync.Mutex
	meant map[string][]string
}

func (p *phoneInputs) mean(game, meaning string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.meant == nil {
		p.meant = map[string][]string{}
	}
	p.meant[game] = append(p.meant[game], meaning)
}

// checkPhoneInputs requires an OK of its own, in order, for each action of a
// phone. In the log, that is an action of a person's seat with no sender.
func (w *world) checkPhoneInputs(game string, log []*stored.Event) {
	meant := w.phones.meant[game]
	if meant == nil || log == nil {
		return
	}
	replay, err := table.Load(nil, game, log[:1], 1, time.Now())
	w.must(err)
	for _, event := range log[1:] {
		if action := event.GetActed().GetAction(); action != "" && event.GetSender() == nil {
			if scene := replay.Scene(time.Now()); scene.Seat(scene.Table.GetMover()).Player != "" {
				at := slices.Index(meant, action[:4])
				if at < 0 {
					w.broken(appliesOnce, "in game %s, no phone meant %s", game, action)
				}
				meant = meant[at+1:]
			}
		}
		w.must(replay.Apply(event, time.Now()))
	}
}

// lendToPhones pairs a phone, lets it play and revokes it, until that has been done with no fault.
func (c *client) lendToPhones(p *party) {
	for last := false; !last && c.stays(p); {
		if last = !c.world.stormy(); last {
			c.awaitCalm()
			if c.screen() == "phone" { // a failover may have taken the offer that it shows
				c.follow(nil)
			}
		}
		for c.stays(p) && !c.playing() {
			c.createOrResume(p.game)
		}
		began := time.Now()
		phone := c.pairPhone(p)
		if phone != nil {
			c.idleDuring(func() { phone.useAsRemote(p) })
			c.revoke(p, phone, began)
		} else if last {
			c.world.broken(ownPhone, "no phone could pair with run %d", c.run)
		}
	}
	c.resign(p)
}

// idleDuring keeps the client connected while others act.
func (c *client) idleDuring(acts ...func()) {
	var acting sync.WaitGroup
	for _, act := range acts {
		acting.Go(act)
	}
	done := make(chan struct{})
	go func() {
		acting.Wait()
		close(done)
	}()
	for {
		c.idle(50 * time.Millisecond)
		select {
		case <-done:
			return
		case <-time.After(time.Millisecond):
		}
	}
}

// pairPhone has two phones scan the same offer, and returns the one that got in, if either did.
func (c *client) pairPhone(p *party) *client {
	for c.stays(p) && (c.screen() != "phone" || c.view.GetScreen().GetInvitation() == nil) {
		if c.screen() != "phone" {
			c.follow(toPairing)
		}
	}
	link, err := url.Parse(c.view.GetScreen().GetInvitation().GetUrl())
	c.world.must(err)
	offer, began := link.Query().Get("pair"), time.Now()
	scan := func() *client {
		phone := c.world.newClient()
		phone.tv, phone.pairing = c, offer
		return phone
	}
	phones := []*client{scan(), scan()}
	c.idleDuring(func() { phones[0].greet() }, func() { phones[1].greet() })
	phones = slices.DeleteFunc(phones, func(phone *client) bool { return phone.pairing == offer })
	if len(phones) == 0 {
		return nil
	}
	if len(phones) > 1 && !c.world.losses.since(began) {
		c.world.broken(onePhone, "two phones paired with run %d", c.run)
	}
	return phones[0]
}

// greet connects and hangs up, and reports whether the client was let in.
func (c *client) greet() bool {
	defer c.hangUp()
	c.spurned = false
	c.await(func() bool { return true })
	return c.greeted
}

func (c *client) useAsRemote(p *party) {
	defer c.hangUp()
	for range keysByPhone {
		if c.stays(p) && !c.spurned {
			c.play()
		}
	}
	c.rename()
}

func (c *client) name() string { return fmt.Sprint("Phone ", c.run) }

func (c *client) rename() {
	c.renamed = c.send(&pb.Input{Kind: &pb.Input_Configure{Configure: &pb.Configure{Name: new(c.name())}}})
}

// revoke cuts a phone off, and checks that it had worked for this TV and no longer does.
func (c *client) revoke(p *party, phone *client, pairedAt time.Time) {
	w := c.world
	name := w.profileOf(player.DeviceID(c.token)).GetName()
	if (phone.spurned || phone.renamed && name != phone.name()) && !w.losses.since(pairedAt.Add(-calm)) {
		w.broken(ownPhone, "%s was turned away (%v), or its TV is still called %q", phone.name(), phone.spurned, name)
	}
	for revoked := false; !revoked && c.stays(p); {
		switch {
		case c.screen() == "confirm":
			revoked = c.choose("confirm.yes")
		case c.screen() != "phone":
			c.follow(toPairing)
		case c.offers("phone.revoke"):
			c.choose("phone.revoke")
		default:
			revoked = true
		}
	}
	var letIn bool
	c.idleDuring(func() {
		letIn = phone.greet()
		time.Sleep(2 * time.Second) // by when no copy of the profile is older than the store's
		letIn = phone.greet() || letIn
	})
	if letIn && !w.losses.since(pairedAt) {
		w.broken(ownPhone, "%s came back after it was revoked", phone.name())
	}
}
