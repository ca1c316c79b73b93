package session

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/friends"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// What one player may send to others in a minute.
const (
	invitationsPerMinute = 5
	requestsPerMinute    = 10
)

var (
	errInvitations = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.invitations")
	errRequests    = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.friend_requests")
	errFriendCode  = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.no_friend_code")
)

// approaches limits how often a player may ask for another's attention.
type approaches struct{ invitations, requests *limit.Keyed }

func newApproaches() approaches {
	return approaches{limit.Per(invitationsPerMinute, time.Minute), limit.Per(requestsPerMinute, time.Minute)}
}

// checkInvitation refuses an invitation that the viewer may not send. Inviting nobody is always allowed.
func (a approaches) checkInvitation(from ui.Viewer, to string) error {
	switch {
	case to == "":
		return nil
	case from.Profile.Blocks(to):
		return friends.ErrBlocked
	case !a.invitations.Allow(from.Player):
		return errInvitations
	default:
		return nil
	}
}

// socialErrand carries out an effect that concerns another player.
type socialErrand struct{ errand }

func (e socialErrand) actor(ctx context.Context) friends.Actor {
	return friends.Actor{Player: e.s.viewer().Player, Save: func(change func(*stored.Profile)) error { return e.save(ctx, change) }}
}

func (e socialErrand) befriend(ctx context.Context, effect ui.Befriend) (err error) {
	host, viewer, other := e.s.host, e.s.viewer(), effect.Player
	if other == "" {
		if other, err = e.ownerOf(ctx, effect.Code); err != nil {
			return err
		}
	}
	if viewer.Profile.Friend(other) == nil && !host.approaches.requests.Allow(viewer.Player) {
		return errRequests
	}
	if err := host.Friends.Ask(ctx, e.actor(ctx), other); err != nil {
		return err
	}
	return e.s.reloadProfile(ctx)
}

// ownerOf looks a friend code up. One that leads nowhere counts against the device's address.
func (e socialErrand) ownerOf(ctx context.Context, code string) (owner string, err error) {
	refused := e.s.host.Guesses.Try(ctx, e.s.own.peer.Address(), func() bool {
		owner, err = e.s.host.Lobby.FriendCodeOwner(ctx, code)
		return errors.Is(err, text.ErrNoGame)
	})
	switch {
	case errors.Is(refused, limit.ErrExceeded):
		return "", errGuesses
	case errors.Is(err, stage.ErrCodeGoesOn):
		return "", errors.Join(errFriendCode, err)
	case errors.Is(err, text.ErrNoGame):
		return "", errFriendCode
	default:
		return owner, errors.Join(refused, err)
	}
}

func (e socialErrand) unfriend(ctx context.Context, effect ui.Unfriend) error {
	return e.s.host.Friends.Part(ctx, e.actor(ctx), effect.Player)
}

func (e socialErrand) block(ctx context.Context, effect ui.Block) error {
	return e.s.host.Friends.Block(ctx, e.actor(ctx), effect.Player, effect.Name)
}

// turnDown ends the game that the player was invited to, which tells its host. If the
// room refuses for good, having moved on or being of release 1, only the invitation goes.
func (e socialErrand) turnDown(ctx context.Context, game string) error {
	v, err := e.s.approach(ctx, game)
	if err == nil {
		err = v.link.Do(stage.Command{Verb: stage.TurnDown})
		v.link.Leave()
	}
	if err != nil {
		if refusal, known := text.RefusalOf(err); !known || refusal.GetReason() == pb.Reason_REASON_PAUSED || errors.Is(err, room.ErrInDoubt) {
			return err
		}
	}
	return e.save(ctx, func(p *stored.Profile) { p.DropInvite(game) })
}
