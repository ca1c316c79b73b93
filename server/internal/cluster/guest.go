package cluster

import (
	"sync"
	"sync/atomic"

	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
)

// guest is a viewer on the calling node, in a room on this one.
type guest struct {
	link *room.Local
	feed *feed
}

// feed is the one viewer that stands for all the guests behind a mirror.
type feed struct {
	line   *peer.Line[*wire.Message]
	mirror uint64
	users  int // guarded by the callee's mu
	// commands counts those being carried out. What they show shares a packet with their reply.
	commands atomic.Int32

	mu      sync.Mutex
	scene   *stage.Scene
	focus   stage.Focus
	evicted bool
}

// RelaysTo implements room.Relay.
func (f *feed) RelaysTo() store.Node {
	if node := f.line.Peer(); !release1.Runs(node) {
		return node
	}
	return 0
}

// Show sends only what is new.
func (f *feed) Show(scene *stage.Scene, focus stage.Focus) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.evicted || scene == f.scene && focus == f.focus {
		return
	}
	shown := &wire.Show{Mirror: f.mirror, Focus: packFocus(focus)}
	if scene != f.scene {
		shown.Scene = packScene(scene)
	}
	f.scene, f.focus = scene, focus
	message := &wire.Message{Kind: &wire.Message_Show{Show: shown}}
	if f.commands.Load() > 0 {
		f.line.SendWithNext(message)
	} else {
		f.line.Send(message)
	}
}

func (f *feed) Evicted() { f.evict(nil) }

// Moved implements room.Follower. Release 1 hears only of an eviction.
func (f *feed) Moved(move room.Move, _ bool) { f.evict(packMove(move)) }

func (f *feed) evict(moved *wire.Move) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.evicted {
		f.evicted = true
		f.line.Send(&wire.Message{Kind: &wire.Message_Evict{Evict: &wire.Evict{Mirror: f.mirror, Moved: moved}}})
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

func (c *callee) visit(number uint64, request *wire.Visit) error {
	ctx, cancel := withPatience()
	defer cancel()
	f := c.useFeed(request.GetMirror())
	link, err := c.cluster.config.Hub.Visit(ctx, request.GetRoom(), request.GetViewer(), unpackPresence(request.GetPresence()), f)
	if err != nil {
		c.release(f)
		return err
	}
	if c.guests.put(number, guest{link, f}) {
		c.cluster.moves.guests.Add(1)
	} else {
		link.Sever(c.line.Heard())
	}
	return nil
}

func (c *callee) serveGuest(request *wire.Message, answer *wire.Reply) (err error) {
	g, ok := c.guests.get(request.GetLink())
	if !ok {
		return room.ErrInDoubt
	}
	switch kind := request.GetKind().(type) {
	case *wire.Message_Command:
		g.feed.commands.Add(1)
		defer g.feed.commands.Add(-1)
		return g.link.Do(unpackCommand(kind.Command))
	case *wire.Message_Attend:
		g.link.Attend(unpackPresence(kind.Attend))
	case *wire.Message_AskLastInput:
		answer.LastInput, err = g.link.LastInput(kind.AskLastInput.GetRun())
	case *wire.Message_Leave:
		c.leave(request.GetLink(), kind.Leave.GetBriefly())
	}
	return err
}

func (c *callee) leave(number uint64, briefly bool) {
	g, ok := c.guests.take(number)
	if !ok {
		return // the line has broken meanwhile
	}
	if briefly {
		g.link.LeaveBriefly()
	} else {
		g.link.Leave()
	}
	c.release(g.feed)
	c.cluster.moves.guests.Add(-1)
}
