package moderation

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// watchEvery leaves time for a ban to take effect within 2 s.
	watchEvery    = time.Second
	watchPatience = 5 * time.Second
)

// watcher finds the acts that a node has yet to hear of, by one small read a second.
type watcher struct {
	desk    *Desk
	log     *zap.Logger
	changed func(Announcement)

	since  time.Time // when it started
	latest string
	known  map[string]bool // the ids in the list as it was last read; nil before that
}

// Watch logs each act from now on, wherever it was made, and tells its player. It
// calls changed, with the announcement that stands, at first and after any act or announcement.
func (d *Desk) Watch(log *zap.Logger, changed func(Announcement)) (stop func()) {
	w := &watcher{desk: d, log: log, changed: changed, since: time.Now()}
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() {
		for wait.For(ctx, watchEvery) {
			if err := w.look(ctx); err != nil {
				log.Debug("cannot read the operator's acts", zap.Error(err))
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
	}
}

func (w *watcher) look(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, watchPatience)
	defer cancel()
	latest, err := w.desk.acts.latest(ctx)
	if err != nil {
		return err
	}
	var acts []*stored.Act
	if latest != w.latest {
		if acts, err = w.desk.acts.read(ctx); err != nil {
			return err
		}
	} else if w.known != nil {
		return nil
	}
	standing, err := w.desk.Announcements().Standing(ctx)
	if err != nil {
		return err
	}
	known := map[string]bool{}
	for _, act := range slices.Backward(acts) {
		if known[act.GetId()] = true; w.isNews(act) {
			w.announce(ctx, describeAct(act))
		}
	}
	w.latest, w.known = latest, known
	w.desk.players.RefreshLeaders()
	w.changed(standing)
	return nil
}

// isNews goes by the time only at first, as another machine's clock may differ.
func (w *watcher) isNews(act *stored.Act) bool {
	if w.known == nil {
		return act.GetUnixMs() >= w.since.UnixMilli()
	}
	return !w.known[act.GetId()]
}

func (w *watcher) announce(ctx context.Context, act Act) {
	fields := []zap.Field{zap.String("act", act.Kind), zap.String("player", act.Player), zap.String("name", act.Name), zap.String("detail", act.Detail)}
	if !act.Until.IsZero() {
		fields = append(fields, zap.Time("until", act.Until))
	}
	w.log.Info("the operator has acted", fields...)
	w.desk.players.Notify(ctx, act.Player)
}
