package session

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

var errRoomLost = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_RESTARTING, Reason: "the room has closed or moved"}

// visit is a session's link to a room. The device sees the room only once it has entered.
type visit struct {
	session  *Session
	game     string
	link     room.Link
	presence stage.Presence

	// Guarded by the session's mu.
	shared  *stage.Scene // as the room last showed it
	scene   *stage.Scene // the same, for this device
	focus   stage.Focus
	entered bool
}

// Show passes on what the room shows.
func (v *visit) Show(scene *stage.Scene, focus stage.Focus) {
	s := v.session
	defer s.survive()
	defer s.wake()
	s.mu.Lock()
	defer s.mu.Unlock()
	sameScene := v.shared == scene
	if !sameScene {
		v.shared, v.scene = scene, scene.WithCodeFor(s.device.Viewer().Player)
	}
	v.focus = focus
	if !v.entered {
		return
	}
	s.device.Show(v.scene, focus, time.Now())
	if !sameScene && s.supply.changed(s.device) {
		go s.background(nil)
	}
}

// Evicted has the client reconnect, and so find out what became of the game.
func (v *visit) Evicted() { v.session.own.close(errRoomLost) }

// latest returns what the room last showed.
func (v *visit) latest() *stage.Scene {
	v.session.mu.Lock()
	defer v.session.mu.Unlock()
	return v.scene
}

// steered reports whether the focus has changed since the room was loaded.
func (v *visit) steered() bool {
	v.session.mu.Lock()
	defer v.session.mu.Unlock()
	return v.focus.Count > 0
}

func (v *visit) attend(presence stage.Presence) {
	if v.presence != presence {
		v.presence = presence
		v.link.Attend(presence)
	}
}

// approach links to a room without showing it yet.
func (s *Session) approach(ctx context.Context, game string) (_ *visit, err error) {
	v := &visit{session: s, game: game}
	var viewer string
	s.with(func(d *device.Device) { viewer, v.presence = d.Viewer().Player, d.Presence() })
	v.link, err = s.host.Cluster.Visit(ctx, game, viewer, v.presence, v)
	return v, err
}

// adopt makes v the session's visit. show must put its scene on the device.
func (s *Session) adopt(v *visit, show func(d *device.Device)) {
	earlier := s.visit
	s.visit = v
	var left *stage.Scene
	s.with(func(d *device.Device) {
		if earlier != nil {
			earlier.entered, left = false, earlier.scene
		}
		v.entered = true
		show(d)
	})
	if earlier == nil {
		return
	}
	if earlier.game != v.game && left.Table.GetPhase() == pb.Phase_PHASE_WAITING {
		_ = earlier.link.Do(stage.Command{Verb: stage.Resign}) // withdraws an invitation; else it lapses
	}
	earlier.link.Leave()
}

func (s *Session) leave() {
	if v := s.visit; v != nil {
		s.visit = nil
		s.with(func(*device.Device) { v.entered = false })
		v.link.Leave()
	}
}
