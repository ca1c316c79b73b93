package simulation

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// banPatience is how soon a ban, or its end, must be on the screen when nothing is at fault.
const banPatience = 2 * time.Second

// getBanned plays a bot until it is banned in the storm, and then keeps trying to join a game.
// After the storm it is banned afresh and then let in, and must see each in time.
func (c *client) getBanned(p *party) {
	w := c.world
	for banAt := w.began.Add(c.luck.upTo(w.storm / 2)); c.stays(p) && time.Now().Before(banAt); {
		if c.playing() {
			c.play()
		} else {
			c.createOrResume(p.game)
		}
	}
	for !c.setBanned(true) && c.stays(p) { // a failover has taken the player, and the client has yet to get another
		c.idle(time.Second)
	}
	bannedAt := time.Now()
	for c.stays(p) && !w.calm() {
		c.send(&pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: "000000"}}})
		if c.refusal.GetReason() == pb.Reason_REASON_NO_SUCH_GAME && !w.losses.since(bannedAt) {
			w.broken(keptOut, "run %d was let try a code", c.run)
		}
		c.idle(time.Second)
	}
	if c.screen() != "banned" && !w.losses.since(bannedAt) {
		w.broken(keptOut, "run %d is on the screen %s after the storm", c.run, c.screen())
	}
	for _, banned := range []bool{true, false} {
		c.setBanned(banned)
		if c.idle(banPatience); (c.screen() == "banned") != banned {
			w.broken(banArrives, "run %d is on the screen %s, and banned is %v", c.run, c.screen(), banned)
		}
	}
	for c.stays(p) && c.offers("home.resume") {
		c.choose("home.resume")
	}
	c.resign(p)
}

// setBanned acts as the command does: straight on the store, with no nudge. It reports whether the store has the player.
func (c *client) setBanned(banned bool) bool {
	ctx, id := context.Background(), player.DeviceID(c.token)
	desk := moderation.NewDesk(c.world.served, player.NewBook(c.world.served, func(context.Context, string) {}))
	var err error
	if banned {
		_, err = desk.Ban(ctx, moderation.Banning{Player: id, Reason: "Stalling", For: time.Hour})
	} else {
		_, err = desk.Unban(ctx, id)
	}
	if err != nil && !errors.Is(err, moderation.ErrNotFound) {
		c.world.t.Error(err)
	}
	return err == nil
}

func forgetBan(_, next *stored.Profile) { next.Ban = nil }

// hidingActs keeps the key that nodes watch as it was first written.
func hidingActs(w *world) store.Store {
	return crooked{Store: w.store, editValue: func(key string, old, next []byte) []byte {
		if key == "moderation/latest" {
			return old
		}
		return next
	}}
}
