package friends

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// mortal is a store whose process dies after some writes.
type mortal struct {
	storetest.Memory
	writesLeft *int // nil for no end
}

func (m *mortal) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	if m.writesLeft != nil {
		if *m.writesLeft--; *m.writesLeft < 0 {
			return storetest.ErrDown
		}
	}
	return m.Memory.Swap(ctx, key, old, next, keep)
}

type rig struct {
	*Lists
	t     *testing.T
	store *mortal
}

func newRig(t *testing.T) rig {
	s := &mortal{}
	return rig{New(player.NewBook(s, func(context.Context, string) {})), t, s}
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) newActor() Actor {
	_, who, err := player.NewDevices(r.players).Register(r.t.Context())
	r.must(err)
	return Actor{who.Player, func(change func(*stored.Profile)) error {
		_, err := r.players.Update(r.t.Context(), who.Player, change)
		return err
	}}
}

func (r rig) profile(a Actor) *stored.Profile {
	profile, err := r.players.Get(r.t.Context(), a.Player)
	r.must(err)
	return profile
}

func (r rig) ask(from, to Actor) error  { return r.Ask(r.t.Context(), from, to.Player) }
func (r rig) part(from, to Actor) error { return r.Part(r.t.Context(), from, to.Player) }
func (r rig) look(a Actor)              { r.must(r.Reconcile(r.t.Context(), a.Player, Listed(r.profile(a))...)) }

func (r rig) bonds(a, b Actor) [2]stored.Bond {
	return [2]stored.Bond{r.profile(a).Friend(b.Player).GetBond(), r.profile(b).Friend(a.Player).GetBond()}
}

var (
	strangers = [2]stored.Bond{}
	asked     = [2]stored.Bond{stored.Bond_BOND_SENT, stored.Bond_BOND_RECEIVED}
	mutual    = [2]stored.Bond{stored.Bond_BOND_MUTUAL, stored.Bond_BOND_MUTUAL}
)

func TestAnActThatIsCutShortIsDoneWhollyOrNotAtAll(t *testing.T) {
	type act func(r rig, ann, bob Actor) error
	var (
		ask    act = func(r rig, ann, bob Actor) error { return r.ask(ann, bob) }
		accept act = func(r rig, ann, bob Actor) error { return r.ask(bob, ann) }
		part   act = func(r rig, ann, bob Actor) error { return r.part(ann, bob) }
		refuse act = func(r rig, ann, bob Actor) error { return r.part(bob, ann) }
		block  act = func(r rig, ann, bob Actor) error { return r.Block(r.t.Context(), ann, bob.Player, "Bob") }
	)
	for name, c := range map[string]struct {
		acts []act
		want [2]stored.Bond
	}{
		"ask": {[]act{ask}, asked}, "accept": {[]act{ask, accept}, mutual},
		"withdraw": {[]act{ask, part}, strangers}, "decline": {[]act{ask, refuse}, strangers},
		"remove": {[]act{ask, accept, part}, strangers}, "block": {[]act{ask, accept, block}, strangers},
	} {
		for writes, done := 0, false; !done; writes++ {
			for _, annLooksFirst := range []bool{true, false} {
				r := newRig(t)
				ann, bob := r.newActor(), r.newActor()
				for _, act := range c.acts[:len(c.acts)-1] {
					r.must(act(r, ann, bob))
				}
				before := r.bonds(ann, bob)
				r.store.writesLeft = new(writes)
				done = c.acts[len(c.acts)-1](r, ann, bob) == nil
				if r.store.writesLeft = nil; annLooksFirst {
					r.look(ann)
				}
				r.look(bob)
				r.look(ann)
				if got := r.bonds(ann, bob); got != c.want && (done || got != before) {
					t.Errorf("%s, cut after %d writes, leaves %v", name, writes, got)
				}
			}
		}
	}
}

func TestTwoWhoAskAtOnceAreFriends(t *testing.T) {
	r := newRig(t)
	for range 100 {
		ann, bob := r.newActor(), r.newActor()
		var asking sync.WaitGroup
		var errs [2]error
		asking.Go(func() { errs[0] = r.ask(ann, bob) })
		asking.Go(func() { errs[1] = r.ask(bob, ann) })
		asking.Wait()
		if r.must(errors.Join(errs[:]...)); r.bonds(ann, bob) != mutual {
			t.Fatal(r.bonds(ann, bob))
		}
	}
}

func TestEachListHasItsLimit(t *testing.T) {
	r := newRig(t)
	ann, star := r.newActor(), r.newActor()
	for range maxFriends {
		r.must(r.ask(ann, r.newActor()))
	}
	if err := r.ask(ann, star); !errors.Is(err, errFull) || r.bonds(ann, star) != strangers {
		t.Errorf("one friend too many: %v", err)
	}

	var fans []Actor
	for i := range maxRequests + 1 {
		fans = append(fans, r.newActor())
		r.must(r.ask(fans[i], star))
	}
	if shown := len(r.profile(star).GetFriends()); shown != maxRequests {
		t.Errorf("%d requests are shown", shown)
	}
	r.must(r.part(star, fans[0]))
	if r.look(fans[maxRequests]); r.bonds(fans[maxRequests], star) != asked {
		t.Error("the request that waited was lost")
	}

	for i := range maxBlocked {
		r.must(r.Block(t.Context(), star, fmt.Sprint(i), ""))
	}
	if err := r.Block(t.Context(), star, ann.Player, ""); !errors.Is(err, errBlocksFull) {
		t.Errorf("one block too many: %v", err)
	}
}

func TestTheScoreOutlastsTheHistoryAndCountsEachGameOnce(t *testing.T) {
	r := newRig(t)
	ann, bob := r.newActor(), r.newActor()
	record := func(number int) {
		_, err := r.players.Record(t.Context(), stage.Summary{
			Draft:   stage.Draft{Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE}, White: &stored.Occupant{Device: ann.Player}, Black: &stored.Occupant{Device: bob.Player}},
			ID:      fmt.Sprint(number),
			EndedAt: time.Unix(int64(number), 0),
			Result:  &pb.Result{Winner: []pb.Side{pb.Side_SIDE_WHITE, pb.Side_SIDE_WHITE, pb.Side_SIDE_BLACK, pb.Side_SIDE_UNSPECIFIED}[number%4]},
		})
		r.must(err)
	}
	record(0)
	r.must(errors.Join(r.ask(ann, bob), r.ask(bob, ann)))
	for number := range 2 * 80 {
		record(number % 80)
	}
	score := func(f *stored.Friend) [3]uint32 { return [3]uint32{f.GetWins(), f.GetLosses(), f.GetDraws()} }
	hers, his := score(r.profile(ann).Friend(bob.Player)), score(r.profile(bob).Friend(ann.Player))
	if hers != [3]uint32{40, 20, 20} || his != [3]uint32{20, 40, 20} {
		t.Errorf("Ann has %v, and Bob %v", hers, his)
	}
}

func TestADeletedPlayerLeavesTheirFriendsListsAtOnce(t *testing.T) {
	r := newRig(t)
	ann, bob := r.newActor(), r.newActor()
	r.must(errors.Join(r.ask(ann, bob), r.ask(bob, ann)))
	r.must(r.Forget(t.Context(), bob.Player, r.profile(bob)))
	if left := r.profile(ann).GetFriends(); len(left) > 0 {
		t.Error(left)
	}
}

func TestAnInheritedBlockEndsAFriendshipAndDropsAnInvitation(t *testing.T) {
	r := newRig(t)
	account, guest, pest, friend := r.newActor(), r.newActor(), r.newActor(), r.newActor()
	for _, other := range []Actor{pest, friend} {
		r.must(r.ask(account, other))
		r.must(r.ask(other, account))
		r.must(r.players.Invite(t.Context(), account.Player, &stored.Invite{Game: other.Player, Host: other.Player, ExpiresUnixMs: time.Now().Add(time.Hour).UnixMilli()}))
	}
	r.must(r.Block(t.Context(), guest, pest.Player, "Pest"))
	r.must(r.players.Inherit(t.Context(), account.Player, guest.Player, r.profile(guest)))
	if heir := r.profile(account); heir.Friend(pest.Player) != nil || heir.InviteTo(pest.Player) != nil || heir.InviteTo(friend.Player) == nil {
		t.Errorf("the account has the friends %v and the invitations %v", heir.GetFriends(), heir.Invites())
	}
	r.look(pest)
	if r.bonds(account, pest) != strangers || r.bonds(account, friend) != mutual {
		t.Errorf("its bonds are %v and %v", r.bonds(account, pest), r.bonds(account, friend))
	}
}
