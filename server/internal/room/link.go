package room

import (
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// countDelay batches changes in the audience, so that a crowd arriving does not
// send everyone a view for each newcomer.
const countDelay = time.Second

var errCrowded = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.crowded")

// Link is one connection's place in a room, on this node or another.
type Link interface {
	// Do carries out a command of the link's player. It returns once the effect
	// is stored and shown, or with a refusal, or with ErrInDoubt.
	Do(command stage.Command) error
	// Attend tells the table how the player attends it now.
	Attend(presence stage.Presence)
	// LastInput returns the last input of a run of the player whose effect the table holds.
	LastInput(run uint32) (uint32, error)
	// Leave ends the link. The player's seat stays connected while it has another.
	Leave()
}

// ErrInDoubt says that a command may or may not have taken effect, or that its
// room has moved. Only a new link can tell, by LastInput.
var ErrInDoubt = errors.New("the link to the room is lost")

var errSevered = errors.New("the node of a player is out of reach")

// Local is a link to a room on this node.
type Local struct {
	room     *room
	player   string
	viewer   Viewer
	presence stage.Presence
}

// admit links a viewer and shows it the room. It returns nil if the room has closed.
func (r *room) admit(player string, presence stage.Presence, viewer Viewer) (*Local, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	limit := r.hub.options.MaxSpectators
	switch {
	case r.closed:
		return nil, nil
	case r.scene == nil:
		return nil, text.ErrPaused
	case limit > 0 && len(r.links) >= limit && !r.table.Seated(player) && r.spectators() >= limit:
		return nil, errCrowded
	}
	link := &Local{room: r, player: player, viewer: viewer, presence: presence}
	r.updateLocked(func(t Reducer, now time.Time) { t.Attend(player, presence, now) })
	r.links[link] = struct{}{}
	r.broadcaster.Admit(viewer, player)
	r.linksChanged()
	return link, nil
}

// Do implements Link.
func (l *Local) Do(command stage.Command) error {
	command.Player = l.player
	r := l.room
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.runLocked(func(t Reducer, now time.Time) ([]*stored.Event, error) { return decideOnce(t, command, now) })
	if r.closed {
		return ErrInDoubt
	}
	if command.Verb == stage.Sit {
		l.attend()
		r.linksChanged()
	}
	return err
}

// decideOnce passes over a command whose input the table already holds. A copy
// can be held up on a stalled node while its client resends it through another.
func decideOnce(t Reducer, command stage.Command, now time.Time) ([]*stored.Event, error) {
	if command.Seq != 0 && command.Seq <= t.LastInput(command.Player, command.Run) {
		return nil, nil
	}
	if command.Verb == stage.Restore {
		command.Seq = 0 // it only names the input that it prepares for
	}
	return t.Decide(command, now)
}

// Attend implements Link.
func (l *Local) Attend(presence stage.Presence) {
	l.room.mu.Lock()
	defer l.room.mu.Unlock()
	l.presence = presence
	l.attend()
}

func (l *Local) attend() {
	l.room.updateLocked(func(t Reducer, now time.Time) { t.Attend(l.player, l.presence, now) })
}

// LastInput implements Link.
func (l *Local) LastInput(run uint32) (uint32, error) {
	l.room.mu.Lock()
	defer l.room.mu.Unlock()
	return l.room.table.LastInput(l.player, run), nil
}

// Leave implements Link.
func (l *Local) Leave() { l.leave(time.Time{}) }

// Sever is Leave through a fault of the server's, which began at since. No player may lose time by it.
func (l *Local) Sever(since time.Time) { l.leave(since) }

func (l *Local) leave(severedAt time.Time) {
	r := l.room
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.links, l)
	r.broadcaster.Dismiss(l.viewer)
	r.linksChanged()
	if !r.table.Seated(l.player) || r.linked(l.player) {
		return
	}
	r.updateLocked(func(t Reducer, now time.Time) { t.Drop(l.player, now) })
	if !severedAt.IsZero() && r.scene.Player(r.scene.Awaited).GetClock().GetRunning() && r.scene.Seat(r.scene.Awaited).Player == l.player {
		r.pauseSince(severedAt, errSevered)
	}
}

func (r *room) linked(player string) bool {
	for link := range r.links {
		if link.player == player {
			return true
		}
	}
	return false
}

func (r *room) linksChanged() {
	r.watchIdle()
	if r.countTimer != nil || r.closed {
		return
	}
	r.countTimer = time.AfterFunc(countDelay, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.countTimer = nil
		r.updateLocked(func(t Reducer, _ time.Time) { t.SetAudience(r.spectators()) })
	})
}

func (r *room) spectators() int {
	count := 0
	for link := range r.links {
		if !r.table.Seated(link.player) {
			count++
		}
	}
	return count
}
