package session

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// olderGames feeds ui.OlderGames. It reads the archive on a goroutine of its own, so no key waits for that.
type olderGames struct {
	s      *Session
	feed   ui.OlderGames
	names  redaction
	oldest string // the profile's oldest game when the reading began
	cancel context.CancelFunc
}

// stretchEnds has the last game of each stretch of a history that has been reached,
// from the profile's own on, so that turning to one reads only that one.
type stretchEnds []*stored.Finished

func (o *olderGames) refresh(ctx context.Context, news bool) (time.Duration, error) {
	if o.feed.Stretch == 0 {
		if _, err := o.names.refresh(ctx, news); err != nil {
			return 0, err
		}
	}
	viewer := o.s.viewer()
	oldest := viewer.Profile.OldestInHistory()
	if oldest == nil || oldest.GetGame() == o.oldest {
		return 0, nil
	}
	ends := o.s.supply.stretchEnds
	if len(ends) == 0 || ends[0].GetGame() != oldest.GetGame() {
		ends = stretchEnds{oldest}
	}
	o.stop(ctx)
	reading, cancel := context.WithCancel(context.Background())
	o.oldest, o.cancel = oldest.GetGame(), cancel
	go o.keepTrying(reading, &historyReader{o.s.host.Accounts.Histories, viewer, slices.Clip(ends)})
	return 0, nil
}

func (o *olderGames) stop(context.Context) {
	if o.cancel != nil {
		o.cancel()
	}
}

func (o *olderGames) keepTrying(reading context.Context, reader *historyReader) {
	defer o.s.survive()
	for failed := false; ; failed = true {
		stretch, err := reader.read(reading, o.feed.Stretch)
		if err == nil || !failed {
			o.s.background(func(context.Context) error {
				if reading.Err() == nil { // else its screen has gone
					o.s.supply.stretchEnds = slices.Clip(reader.ends)
					give(o.s, o.feed, stretch)
					o.s.logFailure(err)
				}
				return nil
			})
		}
		if err == nil || !wait.For(reading, retryFeedAfter) {
			return
		}
	}
}

// historyReader finds the stretches of one player's history.
type historyReader struct {
	histories account.Histories
	viewer    ui.Viewer
	ends      stretchEnds
}

// read returns a stretch, which after an error says that the archive is away.
func (r *historyReader) read(ctx context.Context, number int) (*ui.Stretch, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stretch, err := r.walkTo(ctx, number)
	if err == nil && number == 0 && stretch.More {
		err = r.histories.CompleteRecord(ctx, r.viewer.Player, r.viewer.Profile)
	}
	if err != nil {
		return &ui.Stretch{Away: true}, err
	}
	return stretch, nil
}

// walkTo starts from the nearest end that is known, and notes those that it passes.
func (r *historyReader) walkTo(ctx context.Context, number int) (*ui.Stretch, error) {
	at := max(min(number, len(r.ends)), 1)
	var after *stored.Finished
	if at > 1 {
		after = r.ends[at-1]
	}
	var games []*stored.Finished
	for game, err := range r.histories.Older(ctx, r.viewer.Player, r.viewer.Profile, after) {
		if err != nil {
			return nil, err
		}
		if len(games) == ui.StretchLength && at == len(r.ends) {
			r.ends = append(r.ends, games[len(games)-1])
		}
		if number == 0 || len(games) == ui.StretchLength && at == number {
			return &ui.Stretch{Games: games, More: true}, nil
		}
		if len(games) == ui.StretchLength {
			games, at = nil, at+1
		}
		games = append(games, game)
	}
	if at < number {
		games = nil
	}
	return &ui.Stretch{Games: games}, nil
}
