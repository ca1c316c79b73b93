package cluster

import (
	"context"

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

// retire, under the caller's mu, makes the room's next viewer start a new mirror.
func (m *mirror) retire() {
	if m.caller.byRoom[m.game] == m {
		delete(m.caller.byRoom, m.game)
	}
}

func (m *mirror) show(shown *message) {
	if scene, err := shown.unpackScene(); err == nil {
		m.Show(scene, shown.Focus)
	}
}

func (m *mirror) evict() {
	m.caller.mu.Lock()
	m.retire()
	m.caller.mu.Unlock()
	m.Evict()
}

// remoteLink stands for a room.Local on the callee. Each of its requests ends
// with a reply or with the line.
type remoteLink struct {
	mirror *mirror
	number uint64
	viewer room.Viewer
}

func (c *caller) visit(id, device string, presence stage.Presence, viewer room.Viewer) (room.Link, error) {
	l := &remoteLink{mirror: c.useMirror(id), number: c.numbers.Add(1), viewer: viewer}
	_, err := l.ask(&message{Verb: visitRoom, Mirror: l.mirror.number, Room: id, Device: device, Presence: presence})
	if err == nil && !l.mirror.Admit(viewer, device) {
		err = room.ErrInDoubt
	}
	if err != nil {
		l.Leave()
		return nil, err
	}
	return l, nil
}

func (l *remoteLink) ask(request *message) (*message, error) {
	request.Link = l.number
	answer, err := l.mirror.caller.ask(context.Background(), request)
	if err != nil {
		return &message{}, err
	}
	return answer, answer.refusal()
}

func (l *remoteLink) Do(command stage.Command) error {
	_, err := l.ask(&message{Verb: doCommand, Command: &command})
	return err
}

func (l *remoteLink) Attend(presence stage.Presence) {
	_, _ = l.ask(&message{Verb: attendRoom, Presence: presence}) // on a failure the viewer is evicted
}

func (l *remoteLink) LastInput(run uint32) (uint32, error) {
	answer, err := l.ask(&message{Verb: askLastInput, Run: run})
	return answer.Seq, err
}

func (l *remoteLink) Leave() {
	m := l.mirror
	m.Dismiss(l.viewer)
	m.caller.line.Send(&message{Verb: leaveRoom, Link: l.number})
	m.release()
}
