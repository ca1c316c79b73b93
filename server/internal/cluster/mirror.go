package cluster

import (
	"bytes"
	"context"

	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// mirror shows a room on another node to the viewers on this one.
type mirror struct {
	caller *caller
	number uint64
	game   string
	users  int // links, also those on their way; guarded by the caller's mu
	room.Broadcaster

	delayed *stage.Scene // the last that came; only show uses it
}

// useMirror returns the room's mirror, which must be released.
func (c *caller) useMirror(id string) *mirror {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := c.byRoom[id]
	if m == nil {
		m = &mirror{caller: c, number: c.numbers.Add(1), game: id}
		c.byRoom[id] = m
		c.mirrors.put(m.number, m)
	}
	m.users++
	return m
}

func (m *mirror) release() {
	c := m.caller
	c.mu.Lock()
	defer c.mu.Unlock()
	if m.users--; m.users == 0 {
		c.mirrors.take(m.number)
		m.retire()
	}
}

// retire makes the room's next viewer start a new mirror. The caller's mu must be held.
func (m *mirror) retire() {
	if m.caller.byRoom[m.game] == m {
		delete(m.caller.byRoom, m.game)
	}
}

func (m *mirror) show(shown *wire.Show) {
	scene, err := unpackScene(shown.GetScene())
	if err != nil {
		return
	}
	if scene != nil {
		if looksAlike(scene.Delayed, m.delayed) { // a new view would tell spectators that a player has just moved
			scene.Delayed = m.delayed
		}
		m.delayed = scene.Delayed
	}
	m.Show(scene, unpackFocus(shown.GetFocus()))
}

func looksAlike(a, b *stage.Scene) bool {
	return a != nil && b != nil && a.Stamp == b.Stamp && bytes.Equal(a.Encoded, b.Encoded) && bytes.Equal(a.Chances, b.Chances)
}

// evict takes nil unless the viewers can follow the room.
func (m *mirror) evict(moved *wire.Move) {
	m.caller.mu.Lock()
	m.retire()
	m.caller.mu.Unlock()
	if moved == nil {
		m.Evict(nil)
	} else {
		m.Evict(new(unpackMove(moved)))
	}
}

// remoteLink stands for a room.Local on the callee. Each of its requests ends
// with a reply or with the line.
type remoteLink struct {
	mirror *mirror
	number uint64
	viewer room.Viewer
}

func (c *caller) visit(v visitor) (link, error) {
	l := &remoteLink{mirror: c.useMirror(v.room), number: c.numbers.Add(1), viewer: v.viewer}
	visit := &wire.Visit{Room: v.room, Viewer: v.player, Presence: packPresence(v.presence), Mirror: l.mirror.number}
	_, err := l.ask(&wire.Message{Kind: &wire.Message_Visit{Visit: visit}})
	if err == nil && !l.mirror.Admit(v.viewer, v.player) {
		err = room.ErrInDoubt
	}
	if err != nil {
		l.Leave()
		return nil, err
	}
	return l, nil
}

func (l *remoteLink) ask(request *wire.Message) (*wire.Reply, error) {
	request.Link = l.number
	answer, err := l.mirror.caller.ask(context.Background(), request)
	if err != nil {
		return nil, err
	}
	return answer, failure(answer)
}

func (l *remoteLink) Do(command stage.Command) error {
	_, err := l.ask(&wire.Message{Kind: &wire.Message_Command{Command: packCommand(command)}})
	return err
}

func (l *remoteLink) Attend(presence stage.Presence) {
	_, _ = l.ask(&wire.Message{Kind: &wire.Message_Attend{Attend: packPresence(presence)}}) // on a failure the viewer is evicted
}

func (l *remoteLink) LastInput(run uint32) (uint32, error) {
	answer, err := l.ask(&wire.Message{Kind: &wire.Message_AskLastInput{AskLastInput: &wire.AskLastInput{Run: run}}})
	return answer.GetLastInput(), err
}

func (l *remoteLink) Leave() {
	m := l.mirror
	m.Dismiss(l.viewer)
	m.caller.line.Send(&wire.Message{Link: l.number, Kind: &wire.Message_Leave{Leave: &wire.Leave{}}})
	m.release()
}

// LeaveBriefly waits to be heard, since the line will soon break, which would else be taken for a fault.
func (l *remoteLink) LeaveBriefly() {
	ctx, cancel := context.WithTimeout(context.Background(), briefPatience)
	defer cancel()
	m := l.mirror
	m.Dismiss(l.viewer)
	_, _ = m.caller.ask(ctx, &wire.Message{Link: l.number, Kind: &wire.Message_Leave{Leave: &wire.Leave{Briefly: true}}})
	m.release()
}
