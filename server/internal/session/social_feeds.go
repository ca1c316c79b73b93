package session

import (
	"context"
	"errors"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player/friends"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var errFriendCodes = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.friend_codes")

// friendWatch says which friends are online. It checks the player's lists once, so that
// only those who still agree to the friendship are watched.
type friendWatch struct {
	s       *Session
	show    func(presence.Online) // called on any goroutine
	watched []string
	unwatch func() // nil until the lists have been checked
}

func friendsOnline(s *Session) *friendWatch {
	return &friendWatch{s: s, show: func(online presence.Online) {
		defer s.survive()
		give(s, ui.FriendsOnline{}, online)
		s.wake()
	}}
}

func (f *friendWatch) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s := f.s
	if f.unwatch == nil {
		if err := reconcile(ctx, s, friends.Listed(s.viewer().Profile)...); err != nil {
			return 0, err
		}
	}
	var players []string
	for _, friend := range s.viewer().Profile.FriendsWith(stored.Bond_BOND_MUTUAL) {
		players = append(players, friend.GetPlayer())
	}
	if slices.Sort(players); f.unwatch != nil && slices.Equal(players, f.watched) {
		return 0, nil
	}
	f.stop(ctx)
	f.watched, f.unwatch = players, s.host.Cluster.WatchPlayers(players, f.show)
	return 0, nil
}

func (f *friendWatch) stop(context.Context) {
	if f.unwatch != nil {
		f.unwatch()
	}
}

func reconcile(ctx context.Context, s *Session, others ...string) error {
	if err := s.reloadProfile(ctx); err != nil { // which notices a profile that the store has lost
		return err
	}
	if err := s.host.Friends.Reconcile(ctx, s.viewer().Player, others...); err != nil {
		return err
	}
	return s.reloadProfile(ctx)
}

// friendCodeOffer feeds ui.FriendCode.
type friendCodeOffer struct {
	s *Session
	offer
}

func (o *friendCodeOffer) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s := o.s
	if left := time.Until(o.renewAt); left > 0 {
		if owner, err := s.host.Lobby.FriendCodeOwner(ctx, o.secret); owner == s.viewer().Player || err != nil && !errors.Is(err, text.ErrNoGame) {
			return left, err
		}
	}
	if !s.mayStartGame() { // a code is as scarce as a game's
		return 0, errFriendCodes
	}
	code, err := s.host.Lobby.FriendCode(ctx, s.viewer().Player)
	if err != nil {
		return 0, err
	}
	o.offer = offer{code, time.Now().Add(lobby.FriendCodeLife / 2)}
	give(s, ui.FriendCode{}, code)
	return lobby.FriendCodeLife / 2, nil
}

func (*friendCodeOffer) stop(context.Context) {}
