package moderation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	actsKey = "moderation/acts"
	// latestKey changes after each act or announcement, so that a node can look for news without reading the list.
	latestKey = "moderation/latest"
	maxActs   = 1000
)

// journal is the stored list of the operator's latest acts.
type journal struct{ store store.Store }

func (j journal) add(ctx context.Context, act *stored.Act) error {
	act.Id, act.UnixMs = newID(), time.Now().UnixMilli()
	list := &stored.Acts{}
	err := updateList(ctx, j.store, actsKey, longestBan, list, func() error {
		if !slices.ContainsFunc(list.Acts, func(a *stored.Act) bool { return a.GetId() == act.GetId() }) { // a write whose answer was lost
			list.Acts = slices.Insert(list.Acts[:min(len(list.Acts), maxActs-1)], 0, act)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return j.alertNodes(ctx, act.GetId())
}

// alertNodes has every node's watcher look again. id must be new.
func (j journal) alertNodes(ctx context.Context, id string) error {
	return store.Update(ctx, j.store, latestKey, longestBan, func([]byte) ([]byte, error) { return []byte(id), nil })
}

func (j journal) read(ctx context.Context) ([]*stored.Act, error) {
	list := &stored.Acts{}
	err := readList(ctx, j.store, actsKey, list)
	return list.GetActs(), err
}

// latest returns a text that changes with each act.
func (j journal) latest(ctx context.Context) (string, error) {
	id, err := j.store.Get(ctx, latestKey)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return string(id), err
}

// forget keeps what was done to a player, without their names.
func (j journal) forget(ctx context.Context, player string) error {
	list := &stored.Acts{}
	return updateList(ctx, j.store, actsKey, longestBan, list, func() error {
		for _, act := range list.GetActs() {
			if act.GetPlayer() == player {
				act.Name, act.Detail = "", ""
			}
		}
		return nil
	})
}
