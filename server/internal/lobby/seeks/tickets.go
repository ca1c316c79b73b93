package seeks

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// roster is the index of all tickets. A score says who has read the ticket: nobody
	// if it is unread, and else the pairer that goes by that negative number.
	roster = "seeks"
	unread = 1

	// ticketLife clears away a ticket whose node died before it was in the roster.
	ticketLife = 24 * time.Hour
	// placeLife is how long a place is kept for a player who has lost the connection.
	placeLife = time.Minute
)

// ticketName is a member of the roster. It is never used for a second ticket,
// so taking it out cannot hide the player's next one.
type ticketName struct {
	player string
	id     uint64
}

func (n ticketName) String() string { return strconv.FormatUint(n.id, 36) + "/" + n.player }

func parseTicketName(member string) ticketName {
	number, player, _ := strings.Cut(member, "/")
	id, _ := strconv.ParseUint(number, 36, 64)
	return ticketName{player, id}
}

// tickets keeps each player's ticket as a value of its own.
type tickets struct{ store store.Store }

func ticketKey(player string) string { return "seeks/ticket/" + player }

// version is a ticket as it was read or written. Nobody changes it. The zero value is no ticket.
type version struct {
	*stored.Ticket
	value []byte
}

func (v version) name() ticketName { return ticketName{v.GetOccupant().Player(), v.GetId()} }

func decode(value []byte) (*stored.Ticket, error) {
	if value == nil {
		return nil, nil
	}
	t := &stored.Ticket{}
	return t, proto.Unmarshal(value, t)
}

func (ts tickets) read(ctx context.Context, player string) (version, error) {
	value, err := ts.store.Get(ctx, ticketKey(player))
	if errors.Is(err, store.ErrNotFound) {
		return version{}, nil
	} else if err != nil {
		return version{}, err
	}
	t, err := decode(value)
	if err != nil || vacant(t) {
		return version{}, err
	}
	return version{t, value}, nil
}

// update is store.Update for a ticket. Nil stands for none.
func (ts tickets) update(ctx context.Context, player string, keep time.Duration, change func(*stored.Ticket) (*stored.Ticket, error)) error {
	return store.Update(ctx, ts.store, ticketKey(player), keep, func(old []byte) ([]byte, error) {
		t, err := decode(old)
		if err == nil {
			t, err = change(t)
		}
		if err != nil || t == nil {
			return nil, err
		}
		return proto.Marshal(t)
	})
}

// swap changes a ticket, or returns store.ErrConflict if it is no longer that version.
func (ts tickets) swap(ctx context.Context, old version, change func(*stored.Ticket)) (version, error) {
	next := proto.CloneOf(old.Ticket)
	change(next)
	value, err := proto.Marshal(next)
	if err == nil {
		err = ts.store.Swap(ctx, ticketKey(old.name().player), old.value, value, ticketLife)
	}
	return version{next, value}, err
}

// remove deletes a ticket, or returns store.ErrConflict if it is no longer that version.
func (ts tickets) remove(ctx context.Context, old version) error {
	return ts.store.Swap(ctx, ticketKey(old.name().player), old.value, nil, 0)
}

// vacate is remove that keeps the ticket's place.
func (ts tickets) vacate(ctx context.Context, old version) error {
	place, err := proto.Marshal(placeOf(old.Ticket))
	if err != nil {
		return err
	}
	return ts.store.Swap(ctx, ticketKey(old.name().player), old.value, place, placeLife)
}

// mark enters a ticket in the roster, and says who has read it.
func (ts tickets) mark(ctx context.Context, name ticketName, reader float64) error {
	return ts.store.Rank(ctx, roster, name.String(), reader, 2*MaxTickets) // with room for those that have just gone
}
