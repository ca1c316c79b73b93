// Package backup copies a store to a file and back. Either kind of store reads
// the other's file.
//
// A file is gzipped JSON: a header, then one store.Item a line.
package backup

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	format = 1
	// writesAtOnce lets the embedded store share its syncs.
	writesAtOnce = 64
	// Items that expire within fleeting are not counted. Even an idle server has some, such as its node's key.
	fleeting = time.Minute
)

// ErrNotEmpty refuses to restore into a store that has rooms or values.
var ErrNotEmpty = errors.New("the store already holds data")

var errNotABackup = errors.New("it is not a Rollroom backup, or it has been unzipped or edited")

var storeKinds = []store.Kind{store.RoomKind, store.ValueKind, store.IndexKind}

type header struct {
	Format int       `json:"rollroom_backup"`
	Taken  time.Time `json:"taken"`
}

// Counts says how many items of each kind were copied.
type Counts map[store.Kind]int

func (c Counts) String() string {
	text := fmt.Sprintf("%d rooms, %d values and %d indexes", c[store.RoomKind], c[store.ValueKind], c[store.IndexKind])
	if c[store.GameKind] > 0 {
		text += fmt.Sprintf(", with %d archived games", c[store.GameKind])
	}
	return text
}

// Source is the part of a store.Store that a backup needs.
type Source interface {
	Dump(ctx context.Context, visit func(store.Item) error) error
}

// Write copies the whole store to w.
func Write(ctx context.Context, s Source, w io.Writer) (Counts, error) {
	zipped, counts := gzip.NewWriter(w), Counts{}
	lines := json.NewEncoder(zipped)
	if err := lines.Encode(header{Format: format, Taken: time.Now().UTC()}); err != nil {
		return nil, err
	}
	err := s.Dump(ctx, func(item store.Item) error {
		counts[item.Kind]++
		return lines.Encode(item)
	})
	if err != nil {
		return nil, err // left unclosed, so that it cannot pass for a whole backup
	}
	return counts, zipped.Close()
}

// Check reads a whole backup, and counts the items that are not about to expire.
func Check(ctx context.Context, file io.ReadSeeker) (Counts, error) {
	counts := Counts{}
	return counts, read(file, func(item store.Item) error {
		if item.Expires.IsZero() || time.Until(item.Expires) > fleeting {
			counts[item.Kind]++
		}
		return ctx.Err()
	})
}

// Restore copies a backup that has passed Check, less its archived games, into a store. It refuses one
// that is not empty, unless it may merge: what is there then stays as it is.
func Restore(ctx context.Context, s store.Store, file io.ReadSeeker, merge bool) (Counts, error) {
	if !merge {
		if err := s.Dump(ctx, refuseData); err != nil {
			return nil, err
		}
	}
	return copyItems(ctx, file, storeKinds, func(ctx context.Context, item store.Item) error {
		var keep time.Duration
		if !item.Expires.IsZero() {
			keep = max(time.Until(item.Expires), time.Millisecond)
		}
		return put(ctx, s, item, keep)
	})
}

// RestoreGames passes the archived games of a backup to put, several at once, and counts them.
func RestoreGames(ctx context.Context, file io.ReadSeeker, put func(context.Context, store.Item) error) (int, error) {
	counts, err := copyItems(ctx, file, []store.Kind{store.GameKind}, put)
	return counts[store.GameKind], err
}

// copyItems leaves out the items of other kinds, and those that have expired.
func copyItems(ctx context.Context, file io.ReadSeeker, kinds []store.Kind, put func(context.Context, store.Item) error) (Counts, error) {
	writes, ctx := errgroup.WithContext(ctx)
	writes.SetLimit(writesAtOnce)
	counts := Counts{}
	err := read(file, func(item store.Item) error {
		if slices.Contains(kinds, item.Kind) && (item.Expires.IsZero() || time.Until(item.Expires) > 0) {
			counts[item.Kind]++
			writes.Go(func() error { return put(ctx, item) })
		}
		return ctx.Err()
	})
	if failed := writes.Wait(); failed != nil {
		return nil, failed
	}
	return counts, err
}

// refuseData fails if the store has data. Indexes do not count, as a server leaves one just by starting.
func refuseData(item store.Item) error {
	if item.Kind == store.IndexKind {
		return nil
	}
	return ErrNotEmpty
}

func read(file io.ReadSeeker, visit func(store.Item) error) error {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return errNotABackup
	}
	lines := json.NewDecoder(unzipped)
	var head header
	if lines.Decode(&head) != nil || head.Format == 0 {
		return errNotABackup
	}
	if head.Format > format {
		return fmt.Errorf("the backup has format %d, and this release reads up to %d", head.Format, format)
	}
	for number := 2; ; number++ {
		var item store.Item
		if err := lines.Decode(&item); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("the backup is damaged or cut short at line %d: %w", number, err)
		}
		if item.Kind != store.GameKind && !slices.Contains(storeKinds, item.Kind) {
			return fmt.Errorf("line %d of the backup has the unknown kind %.20q", number, item.Kind)
		}
		if err := visit(item); err != nil {
			return err
		}
	}
}

func put(ctx context.Context, s store.Store, item store.Item, keep time.Duration) (err error) {
	switch item.Kind {
	case store.RoomKind:
		err = s.Create(ctx, item.Name, 0, item.Log, keep)
	case store.ValueKind:
		err = s.Swap(ctx, item.Name, nil, append([]byte{}, item.Value...), keep)
	case store.IndexKind:
		err = addMembers(ctx, s, item)
	}
	if errors.Is(err, store.ErrExists) || errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

func addMembers(ctx context.Context, s store.Store, index store.Item) error {
	existing, err := s.Top(ctx, index.Name, 0, math.MaxInt)
	if err != nil {
		return err
	}
	present := map[string]bool{}
	for _, entry := range existing {
		present[entry.Member] = true
	}
	var writes errgroup.Group
	writes.SetLimit(writesAtOnce)
	for _, entry := range index.Members {
		if !present[entry.Member] {
			writes.Go(func() error { return s.Rank(ctx, index.Name, entry.Member, entry.Score, math.MaxInt32) })
		}
	}
	return writes.Wait()
}
