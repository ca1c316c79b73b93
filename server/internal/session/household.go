package session

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

var errNewPlayer = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_RESTARTING, Reason: "this device has changed players"}

// household keeps a session in step with the device's other players, and with the player's other devices.
type household struct{ s *Session }

// handOver ends a session whose device now has another player. A session is of one player
// for life, so the client reconnects, and its greeting finds out who that is.
func (h household) handOver() error {
	h.s.retired = true
	h.s.own.close(errNewPlayer)
	return errors.Join(errNewPlayer, room.ErrInDoubt)
}

// catchUp follows a nudge.
func (h household) catchUp(ctx context.Context) (err error) {
	viewer := h.s.viewer()
	if viewer.Others > 0 && !h.s.retired {
		_, err = h.count(ctx)
	}
	if viewer.SeveralDevices() && !h.s.retired {
		err = errors.Join(err, h.follow(ctx, viewer.Profile.GetGame()))
	}
	return err
}

// follow enters an online game that the player has entered on another device.
func (h household) follow(ctx context.Context, game string) error {
	s := h.s
	if game == "" || !h.mayLeaveFor(game) {
		return nil
	}
	return ifLiveOnline(ctx, s, game, func(*visit) error { return s.enter(ctx, game, 0, nil) })
}

// mayLeaveFor is false while a code is shown or typed, or another game is being played, watched or reviewed.
func (h household) mayLeaveFor(game string) (may bool) {
	h.s.update(func(c *ui.Context) {
		if g := c.Game; g != nil {
			may = g.Scene.ID != game && !g.Reviewing() && (g.Scene.Result != nil || g.Seated() && !g.Committed())
		} else {
			may = c.Stack.Depth(ui.Private) < 0
		}
	})
	return may
}

// count reads the device's players, and tells its screens how many there are.
func (h household) count(ctx context.Context) ([]*stored.Occupant, error) {
	members, err := h.s.host.Devices.Household(ctx, h.s.id)
	if viewer := h.s.viewer(); err == nil && viewer.Others != max(len(members)-1, 0) {
		viewer.Others = max(len(members)-1, 0)
		h.s.with(func(d *device.Device) { d.SetViewer(viewer, time.Now()) })
	}
	return members, err
}

// list feeds ui.Household.
func (h household) list(ctx context.Context) (time.Duration, error) {
	members, err := h.count(ctx)
	if err == nil {
		give(h.s, ui.Household{}, members)
	}
	return 0, err
}

// listVisits feeds ui.DeviceVisits.
func (h household) listVisits(ctx context.Context) (time.Duration, error) {
	days := map[string]uint32{}
	for _, id := range h.s.viewer().Profile.GetDevices() {
		record, err := h.s.host.Devices.Get(ctx, id)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return 0, err
		}
		if day := record.GetSeenDay(); day != 0 {
			days[id] = day
		}
	}
	give(h.s, ui.DeviceVisits{}, days)
	return 0, nil
}
