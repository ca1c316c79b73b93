package friends

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// readsAtOnce bounds the profiles that one call reads at the same time.
const readsAtOnce = 16

// record is a player's profile as it was read. The profile of a deleted player is nil.
type record struct {
	player  string
	profile *stored.Profile
}

// Listed returns everyone on a profile's lists.
func Listed(p *stored.Profile) (players []string) {
	for _, friend := range p.GetFriends() {
		players = append(players, friend.GetPlayer())
	}
	for _, blocked := range p.GetBlocked() {
		players = append(players, blocked.Player())
	}
	return players
}

// Reconcile makes a player's lists and those of some others agree, and renews the
// names on the player's own. It reads each profile, and writes only those that change.
func (l *Lists) Reconcile(ctx context.Context, player string, others ...string) error {
	own, records, err := l.correct(ctx, player, others...)
	if err != nil {
		return err
	}
	for _, other := range records {
		if other.profile == nil || agreedHalf(other, own).GetBond() == other.profile.Friend(player).GetBond() {
			continue
		}
		if _, _, err := l.correct(ctx, other.player, player); unlessGone(err) != nil {
			return err
		}
	}
	return nil
}

// correct changes one player's lists to suit the others' profiles, and returns them all.
// It reads the player's first and leaves any half that has changed since, so an
// old reading of the other side never undoes a newer act.
func (l *Lists) correct(ctx context.Context, player string, others ...string) (own record, records []record, err error) {
	before, err := l.players.Get(ctx, player)
	if err != nil {
		return own, nil, err
	}
	if records, err = l.readAll(ctx, others); err != nil {
		return own, nil, err
	}
	change := func(p *stored.Profile) {
		for _, other := range records {
			if p.Friend(other.player).GetBond() == before.Friend(other.player).GetBond() {
				correctEntries(record{player, p}, other)
			}
		}
	}
	after := proto.CloneOf(before)
	if change(after); !proto.Equal(before, after) {
		after, err = l.players.Change(ctx, player, change)
	}
	return record{player, after}, records, err
}

func (l *Lists) readAll(ctx context.Context, players []string) ([]record, error) {
	records := make([]record, len(players))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readsAtOnce)
	for i, player := range players {
		group.Go(func() error {
			profile, err := l.players.Get(ctx, player)
			records[i] = record{player, profile}
			return unlessGone(err)
		})
	}
	return records, group.Wait()
}

// correctEntries keeps the block on a deleted player, without the name, as an account can come back under its id.
func correctEntries(own, other record) {
	if half := agreedHalf(own, other); !proto.Equal(half, own.profile.Friend(other.player)) {
		setHalf(own.profile, other.player, half)
	}
	if block := own.profile.Block(other.player); block != nil {
		block.Name = cmp.Or(other.profile.GetName(), text.New("seat.deleted").String())
	}
}

// agreedHalf returns what one player's half should be, given the other's. It is nil if there should be none.
func agreedHalf(own, other record) *stored.Friend {
	mine, theirs := own.profile.Friend(other.player), other.profile.Friend(own.player)
	half := &stored.Friend{Player: other.player}
	proto.Merge(half, mine)
	half.Name = other.profile.GetName()
	switch {
	case other.profile == nil || own.profile.Blocks(other.player):
		return nil
	case mine == nil:
		if theirs.GetBond() != stored.Bond_BOND_SENT || len(own.profile.FriendsWith(stored.Bond_BOND_RECEIVED)) >= maxRequests {
			return nil
		}
		half.Bond = stored.Bond_BOND_RECEIVED
	case mine.GetBond() == stored.Bond_BOND_SENT:
		if consents(theirs) {
			half.Bond = stored.Bond_BOND_MUTUAL
			startScore(half, theirs, own.profile.GetHistory())
		}
	case !consents(theirs):
		return nil
	}
	return half
}

// startScore counts the games that the first half of a friendship finds in its
// history. The second half mirrors it, since the two histories may differ.
func startScore(half, theirs *stored.Friend, history []*stored.Finished) {
	if theirs.GetBond() == stored.Bond_BOND_MUTUAL {
		half.Wins, half.Losses, half.Draws = theirs.GetLosses(), theirs.GetWins(), theirs.GetDraws()
		return
	}
	half.Wins, half.Losses, half.Draws = 0, 0, 0
	for _, game := range history {
		if game.GetOpponent().Player() == half.GetPlayer() {
			half.Count(game)
		}
	}
}
