// Package store defines what the server keeps across restarts: a log for each
// room, single values and rankings, all of them opaque bytes.
package store

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// A call that returns one of these refusals has changed nothing. After any
// other error a write may or may not have happened, and may be sent again.
var (
	ErrNotFound = errors.New("store: not found")
	ErrExists   = errors.New("store: the room already exists")
	ErrFenced   = errors.New("store: another owner has claimed the room")
	ErrConflict = errors.New("store: conflicting write")
)

// Store is safe for concurrent use. Rooms, keys and indexes have separate
// namespaces, and their names may be any text of up to 1 KiB.
//
// A keep argument is how long the data lives from this call on; zero means for
// ever. Data that has expired behaves as if it had never been written.
type Store interface {
	// Create starts a room's log, under a lease. It returns ErrExists if the
	// room is taken, unless this is a retry: the same lease and entries.
	Create(ctx context.Context, room string, lease Lease, entries [][]byte, keep time.Duration) error

	// Holder returns a room's lease, or ErrNotFound.
	Holder(ctx context.Context, room string) (Lease, error)

	// Claim replaces the lease held with next and returns the whole log. It
	// returns ErrNotFound, or ErrFenced if the room has neither lease. It leaves
	// the retention as it is.
	Claim(ctx context.Context, room string, held, next Lease) ([][]byte, error)

	// Append adds all of entries or none to a log whose length is position, and
	// renews its retention. If the log already holds these entries at position,
	// it succeeds without doubling them. It returns ErrNotFound, ErrFenced if
	// the room has another lease, or ErrConflict if the log is otherwise.
	Append(ctx context.Context, room string, lease Lease, position int, entries [][]byte, keep time.Duration) error

	// Read returns a room's log, or ErrNotFound, without disturbing its owner.
	Read(ctx context.Context, room string) ([][]byte, error)

	// Get returns a key's value, which is never nil, or ErrNotFound.
	Get(ctx context.Context, key string) ([]byte, error)

	// Swap sets key to next if it holds old, and returns ErrConflict if not. Nil
	// stands for absence on both sides; an empty slice is a value. It also
	// succeeds, and renews the retention, if key already holds next. That makes
	// a retry safe, but writers that must not both win need different values.
	Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error

	// Rank sets a member's score, which must not be NaN, then trims the index to
	// its limit highest members. Indexes do not expire.
	Rank(ctx context.Context, index, member string, score float64, limit int) error

	// Unrank removes a member, if it is there.
	Unrank(ctx context.Context, index, member string) error

	// Top returns up to count members after skipping offset, highest score
	// first and equal scores in descending order of name. A negative offset or
	// count selects nothing.
	Top(ctx context.Context, index string, offset, count int) ([]Ranked, error)

	// Below returns up to count members that come after mark in the order of Top. The mark need not be a member.
	Below(ctx context.Context, index string, mark Ranked, count int) ([]Ranked, error)

	// Size returns how many members an index has.
	Size(ctx context.Context, index string) (int, error)

	// Dump passes every room, value and index to visit, one at a time, and stops at
	// its first error. An item can come twice. visit must not call the store.
	Dump(ctx context.Context, visit func(Item) error) error

	// Ping reports whether the store answers. One that knows that it cannot be written fails too.
	Ping(ctx context.Context) error

	// Close releases the store. Later calls fail.
	Close() error
}

// Ranked is a member of an index.
type Ranked struct {
	Member string  `json:"member"`
	Score  float64 `json:"score"`
}

// Compare orders members as Top does.
func (r Ranked) Compare(other Ranked) int {
	return cmp.Or(cmp.Compare(other.Score, r.Score), cmp.Compare(other.Member, r.Member))
}
