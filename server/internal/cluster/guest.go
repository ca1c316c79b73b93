package cluster

import (
	"sync"

	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// guest is a viewer on the calling node, in a room on this one.
type guest struct {
	link *room.Local
	feed *feed
}

// feed is the one viewer that stands for all the guests behind a mirror.
type feed struct {
	line   *peer.Line[*message]
	mirror uint64
	users  int // guarded by the callee's mu

	mu      sync.Mutex
	scene   *stage.Scene
	focus   stage.Focus
	evicted bool
}

// Show sends only what is new.
func (f *feed) Show(scene *stage.Scene, focus stage.Focus) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.evicted || scene == f.scene && focus == f.focus {
		return
	}
	shown := &message{Verb: showRoom, Mirror: f.mirror, Focus: focus}
	if scene != f.scene {
		shown.packScene(scene)
	}
	f.scene, f.focus = scene, focus
	f.line.Send(shown)
}

func (f *feed) Evicted() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.evicted {
		f.evicted = true
		f.line.Send(&message{Verb: evictMirror, Mirror: f.mirror})
	}
}

// useFeed returns a mirror's feed, which must be released.
func (c *callee) useFeed(mirror uint64) *feed {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.feeds[mirror] == nil {
		c.feeds[mirror] = &feed{line: c.line, mirror: mirror}
	}
	c.feeds[mirror].users++
	return c.feeds[mirror]
}

func (c *callee) release(f *feed) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f.users--; f.users == 0 {
		delete(c.feeds, f.mirror)
	}
}

func (c *callee) visit(request *message) error {
	ctx, cancel := withPatience()
	defer cancel()
	f := c.useFeed(request.Mirror)
	link, err := c.cluster.config.Hub.Visit(ctx, request.Room, request.Device, request.Presence, f)
	if err != nil {
		c.release(f)
		return err
	}
	if !c.guests.put(request.Link, guest{link, f}) {
		link.Sever(c.line.Heard())
	}
	return nil
}

func (c *callee) serveGuest(request, answer *message) (err error) {
	g, ok := c.guests.get(request.Link)
	switch {
	case !ok:
		return room.ErrInDoubt
	case request.Verb == doCommand:
		return g.link.Do(*request.Command)
	case request.Verb == attendRoom:
		g.link.Attend(request.Presence)
	case request.Verb == askLastInput:
		answer.Seq, err = g.link.LastInput(request.Run)
	default:
		c.guests.take(request.Link)
		g.link.Leave()
		c.release(g.feed)
	}
	return err
}
