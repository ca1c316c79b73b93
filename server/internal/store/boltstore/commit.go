package boltstore

import (
	"context"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/rollroom/rollroom/server/internal/store"
)

// maxGroup is the most writes that share one transaction.
const maxGroup = 512

// errNothingToDo refuses a write that would change nothing, to spare the disk.
var errNothingToDo = errors.New("nothing to do")

// A write's apply function may run twice. It must decide on a refusal before it
// changes anything, because the transaction goes on for the rest of its group.
type write struct {
	apply func(*bolt.Tx) error
	done  chan error
}

// update returns once apply's changes are on the disk. Only the wait for a turn
// can be cancelled: a commit cannot be, and it reads the caller's slices.
func (s *Store) update(ctx context.Context, apply func(*bolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := write{apply: apply, done: make(chan error, 1)}
	select {
	case s.writes <- w:
		if err := <-w.done; !errors.Is(err, errNothingToDo) {
			return err
		}
		return nil
	case <-s.closing:
		return bolterrors.ErrDatabaseNotOpen
	case <-ctx.Done():
		return ctx.Err()
	}
}

// commitWrites is the file's only writer. The writes that arrive during one
// commit share the next, so a lone write is not delayed as it would be
// by bbolt's Batch.
func (s *Store) commitWrites() {
	for {
		select {
		case first := <-s.writes:
			s.commit(s.gather(first))
		case <-s.closing:
			return
		}
	}
}

func (s *Store) gather(first write) []write {
	group := []write{first}
	for len(group) < maxGroup {
		select {
		case w := <-s.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

// commit answers every write of a group. If the group fails, each write is
// tried alone, so that one bad write does not take the others with it.
func (s *Store) commit(group []write) {
	answers := make([]error, len(group))
	err := s.transact(func(tx *bolt.Tx) error {
		for i, w := range group {
			if answers[i] = w.apply(tx); answers[i] != nil && !isRefusal(answers[i]) {
				return answers[i]
			}
		}
		if !slices.Contains(answers, nil) {
			return errNothingToDo
		}
		return nil
	})
	for i, w := range group {
		switch {
		case err == nil || errors.Is(err, errNothingToDo):
			w.done <- answers[i]
		case len(group) == 1:
			w.done <- err
		default:
			s.commit(group[i : i+1])
		}
	}
}

// transact runs one transaction, and notes whether the disk refused it.
func (s *Store) transact(apply func(*bolt.Tx) error) error {
	s.committing.Lock()
	defer s.committing.Unlock()
	applied := false
	err := s.guard(func() error {
		return s.db.Update(func(tx *bolt.Tx) error {
			err := apply(tx)
			applied = err == nil
			return err
		})
	})
	if applied && err != nil {
		s.unwritable.Store(true)
	}
	return err
}

func isRefusal(err error) bool {
	return slices.Contains([]error{errNothingToDo, store.ErrNotFound, store.ErrExists, store.ErrFenced, store.ErrConflict}, err)
}
