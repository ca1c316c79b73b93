// Package friends keeps friendships and blocks, which are lists in players' profiles.
//
// The store cannot write two profiles at once. So each player's half of a
// friendship is the truth only about that player's own consent, and the rest of
// it is a copy that Reconcile corrects. Whatever a crash leaves half done is
// finished when either player next looks.
package friends

import (
	"context"
	"errors"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// maxFriends counts the requests that a player has sent too, as each may become a friend.
	maxFriends = 200
	// maxRequests are shown to one player. Others wait in their senders' lists.
	maxRequests = 20
	maxBlocked  = stored.MaxBlocked
)

var (
	// ErrBlocked refuses an approach to someone whom the player has blocked.
	ErrBlocked = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.you_blocked")

	errSelf       = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.own_friend_code")
	errGone       = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.player_gone")
	errFull       = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.friends_full", maxFriends)
	errBlocksFull = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.blocks_full", maxBlocked)
)

// Lists is every player's friends and blocks. It is safe for concurrent use.
type Lists struct{ players *player.Book }

// New returns the lists in a book's profiles.
func New(players *player.Book) *Lists { return &Lists{players} }

// Actor is a player who changes their own lists.
type Actor struct {
	Player string
	// Save writes their profile, so that the caller can record its input in the same write.
	Save func(change func(*stored.Profile)) error
}

// Ask gives the actor's consent to a friendship: it sends a request, or accepts one.
func (l *Lists) Ask(ctx context.Context, actor Actor, other string) error {
	if other == actor.Player {
		return errSelf
	}
	theirs, err := l.players.Get(ctx, other)
	if errors.Is(err, store.ErrNotFound) {
		return errGone
	} else if err != nil {
		return err
	}
	return l.change(ctx, actor, other, func(p *stored.Profile) error {
		switch {
		case p.Blocks(other):
			return ErrBlocked
		case consents(p.Friend(other)):
		case len(p.GetFriends())-len(p.FriendsWith(stored.Bond_BOND_RECEIVED)) >= maxFriends:
			return errFull
		default:
			setHalf(p, other, &stored.Friend{Player: other, Name: theirs.GetName(), Bond: stored.Bond_BOND_SENT})
		}
		return nil
	})
}

// Part ends a friendship, or declines or withdraws a request. The other's half
// goes first, as a request that outlived its refusal would be delivered again.
func (l *Lists) Part(ctx context.Context, actor Actor, other string) error {
	if err := l.dropHalf(ctx, other, actor.Player); err != nil {
		return err
	}
	return actor.Save(func(p *stored.Profile) { setHalf(p, other, nil) })
}

// Block ends any friendship with a player, drops their invitation and admits no more of either.
func (l *Lists) Block(ctx context.Context, actor Actor, other, name string) error {
	defer l.players.Notify(ctx, actor.Player) // another of their devices may be seeking a match
	return l.change(ctx, actor, other, func(p *stored.Profile) error {
		if !p.AddBlock(&stored.Occupant{Device: other, Name: name}) {
			return errBlocksFull
		}
		return nil
	})
}

// Forget is a player.CleanUp: it takes a deleted player off the lists of their friends.
func (l *Lists) Forget(ctx context.Context, deleted string, profile *stored.Profile) error {
	for _, friend := range profile.GetFriends() {
		if err := l.dropHalf(ctx, friend.GetPlayer(), deleted); err != nil {
			return err
		}
	}
	return nil
}

// change edits the actor's profile, unless edit refuses, and passes the result on to the other player.
func (l *Lists) change(ctx context.Context, actor Actor, other string, edit func(*stored.Profile) error) error {
	var refusal error
	if err := actor.Save(func(p *stored.Profile) { refusal = edit(p) }); err != nil {
		return err
	}
	if refusal != nil {
		return refusal
	}
	return l.Reconcile(ctx, actor.Player, other)
}

func (l *Lists) dropHalf(ctx context.Context, owner, other string) error {
	_, err := l.players.Change(ctx, owner, func(p *stored.Profile) { setHalf(p, other, nil) })
	return unlessGone(err)
}

// setHalf replaces a profile's half for a player. Nil removes it.
func setHalf(p *stored.Profile, other string, half *stored.Friend) {
	p.Friends = slices.DeleteFunc(p.Friends, func(f *stored.Friend) bool { return f.GetPlayer() == other })
	if half != nil {
		p.Friends = append(p.Friends, half)
	}
}

func consents(half *stored.Friend) bool {
	return half.GetBond() == stored.Bond_BOND_SENT || half.GetBond() == stored.Bond_BOND_MUTUAL
}

func unlessGone(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
