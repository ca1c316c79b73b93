package tournament

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// How many tournaments may be upcoming or running. Players cannot use up the operator's share.
const (
	MaxPerHost    = 2
	MaxOfPlayers  = 400
	MaxOfOperator = 100
)

// ListFreshness is how long a node keeps the list of public tournaments.
const ListFreshness = 5 * time.Second

const directoryKey = "tournaments"

// Why there is no room for another tournament.
var (
	ErrHostsEnough = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.tournaments_hosted", MaxPerHost)
	ErrServerFull  = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.tournaments_full")
)

// directory lists the tournaments that are not settled. One is listed before it is stored.
type directory struct {
	store  store.Store
	shared shared[[]*stored.TournamentHead]
}

func (d *directory) all(ctx context.Context) ([]*stored.TournamentHead, error) {
	value, err := d.store.Get(ctx, directoryKey)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	list := &stored.TournamentList{}
	err = proto.Unmarshal(value, list)
	return list.GetHeads(), err
}

func (d *directory) open(ctx context.Context) ([]*stored.TournamentHead, error) {
	heads, err := d.all(ctx)
	slices.SortStableFunc(heads, func(a, b *stored.TournamentHead) int {
		return cmp.Compare(cmp.Or(a.GetStartsUnixMs(), math.MaxInt64), cmp.Or(b.GetStartsUnixMs(), math.MaxInt64))
	})
	return slices.DeleteFunc(heads, (*stored.TournamentHead).Over), err
}

func (d *directory) public(ctx context.Context) ([]*stored.TournamentHead, error) {
	return d.shared.get(ctx, ListFreshness, func([]*stored.TournamentHead) ([]*stored.TournamentHead, error) {
		heads, err := d.open(ctx)
		return slices.DeleteFunc(heads, func(h *stored.TournamentHead) bool { return !h.GetPublic() }), err
	})
}

func (d *directory) add(ctx context.Context, head *stored.TournamentHead) error {
	return d.update(ctx, head.GetId(), func(list *stored.TournamentList, at int) error {
		var own, players, operators int
		for _, other := range list.GetHeads() {
			if other.GetHost() == Operator {
				operators++
			} else if players++; other.GetHost() == head.GetHost() && !other.Over() {
				own++
			}
		}
		switch byOperator := head.GetHost() == Operator; {
		case at >= 0: // by an earlier attempt, and its job keeps that up to date
		case own >= MaxPerHost:
			return ErrHostsEnough
		case byOperator && operators >= MaxOfOperator, !byOperator && players >= MaxOfPlayers:
			return ErrServerFull
		default:
			list.Heads = append(list.Heads, head)
		}
		return nil
	})
}

// put brings a tournament's listing up to date.
func (d *directory) put(ctx context.Context, head *stored.TournamentHead) error {
	return d.update(ctx, head.GetId(), func(list *stored.TournamentList, at int) error {
		if at < 0 {
			list.Heads = append(list.Heads, head)
		} else {
			list.Heads[at] = head
		}
		return nil
	})
}

func (d *directory) remove(ctx context.Context, id string) error {
	return d.update(ctx, id, func(list *stored.TournamentList, at int) error {
		if at >= 0 {
			list.Heads = slices.Delete(list.Heads, at, at+1)
		}
		return nil
	})
}

// update gives change the place of a tournament in the list, or -1.
func (d *directory) update(ctx context.Context, id string, change func(list *stored.TournamentList, at int) error) error {
	defer d.shared.expire()
	return store.Update(ctx, d.store, directoryKey, 0, func(old []byte) ([]byte, error) {
		list := &stored.TournamentList{}
		if err := proto.Unmarshal(old, list); err != nil {
			return nil, err
		}
		at := slices.IndexFunc(list.GetHeads(), func(h *stored.TournamentHead) bool { return h.GetId() == id })
		if err := change(list, at); err != nil || len(list.GetHeads()) == 0 {
			return nil, err
		}
		return proto.Marshal(list)
	})
}
