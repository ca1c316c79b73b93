package room

import (
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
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
	// LastInput returns the last input of one of the player's runs that has taken effect.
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

// via returns what a Relay says of its node. A viewer on this node is not relayed.
func (l *Local) via() (_ store.Node, relayed bool) {
	if relay, ok := l.viewer.(Relay); ok {
		return relay.RelaysTo(), true
	}
	return 0, false
}

// admit links a viewer and shows it the room. It returns nil if the room has closed.
func (r *room) admit(player string, presence stage.Presence, viewer Viewer) (*Local, error) {
	link := &Local{room: r, player: player, viewer: viewer, presence: presence}
	if err := r.addLink(link); err != nil || !r.audience.broadcaster.Admit(viewer, player) {
		return nil, err
	}
	return link, nil
}

// addLink does nothing in a closed room, whose broadcaster then admits nobody.
func (r *room) addLink(link *Local) error {
	r.mu.Lock()
	defer r.unlock()
	r.awaitMove()
	limit, a := r.hub.options.MaxSpectators, &r.audience
	switch {
	case r.closed:
		return nil
	case a.latest.scene == nil:
		return text.ErrPaused
	case link.player == "": // the operator, who comes only to give a command
	case limit > 0 && len(a.links) >= limit && !a.seated(link.player) && a.spectators() >= limit:
		return errCrowded
	}
	link.attend()
	a.links[link] = struct{}{}
	r.linksChanged()
	return nil
}

// Do implements Link.
func (l *Local) Do(command stage.Command) error {
	command.Player = l.player
	r := l.room
	r.mu.Lock()
	defer r.unlock()
	err := r.run(func(t reducer.Reducer, now time.Time) ([]*stored.Event, error) { return decideOnce(t, command, now) })
	if moved := r.audience.latest.moved; moved != nil {
		return MovedError{*moved}
	} else if r.closed {
		return ErrInDoubt
	}
	if command.Verb == stage.Sit || command.Verb == stage.SitAt {
		l.attend()
		r.linksChanged()
	}
	return err
}

// decideOnce passes over a command whose input the table already holds. A copy
// can be held up on a stalled node while its client resends it through another.
func decideOnce(t reducer.Reducer, command stage.Command, now time.Time) ([]*stored.Event, error) {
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
	defer l.room.unlock()
	l.room.awaitMove()
	l.presence = presence
	l.attend()
}

func (l *Local) attend() { l.room.tell(l.room.audience.attending(l)) }

// LastInput implements Link.
func (l *Local) LastInput(run uint32) (uint32, error) {
	l.room.mu.Lock()
	defer l.room.unlock()
	return l.room.tenure.reducer.LastInput(l.player, run), nil
}

// Leave implements Link.
func (l *Local) Leave() { l.leave(reducer.Dropped{Player: l.player}, time.Time{}) }

// LeaveBriefly is Leave for a viewer whose node is stopping. A player's seat and clock wait for them.
func (l *Local) LeaveBriefly() { l.leave(reducer.Expected{Player: l.player}, time.Time{}) }

// Sever is Leave through a fault of the server's, which began at since. No player may lose time by it.
func (l *Local) Sever(since time.Time) { l.leave(reducer.Dropped{Player: l.player}, since) }

func (l *Local) leave(gone reducer.News, severedAt time.Time) {
	r := l.room
	r.audience.broadcaster.Dismiss(l.viewer)
	r.mu.Lock()
	defer r.unlock()
	r.awaitMove()
	delete(r.audience.links, l)
	r.linksChanged()
	if !r.audience.seated(l.player) {
		return
	}
	if other := r.audience.linkOf(l.player); other != nil {
		other.attend()
		return
	}
	r.tell(gone)
	scene := r.audience.latest.scene
	if !severedAt.IsZero() && scene.Player(scene.Awaited).GetClock().GetRunning() && scene.Seat(scene.Awaited).Player == l.player {
		r.pauseSince(severedAt, errSevered)
	}
}

func (r *room) linksChanged() {
	r.watchIdle()
	r.timers.gathering.watch()
	if r.timers.count != nil || r.closed {
		return
	}
	r.timers.count = time.AfterFunc(countDelay, func() {
		r.mu.Lock()
		defer r.unlock()
		r.timers.count = nil
		r.tell(reducer.Audience(r.audience.spectators()))
	})
}
