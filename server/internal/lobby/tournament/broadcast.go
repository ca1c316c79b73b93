package tournament

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
)

// Onlooker stands in for the id of a viewer who is no entrant.
const Onlooker = ""

// airing is a snapshot as spectators get it while some of its games have been aired.
type airing struct {
	of       *standings.Snapshot
	aired    int
	snapshot *standings.Snapshot
}

// ShownTo is Get for a viewer. One who is not an entrant learns no result before the broadcast shows it.
func (s *Service) ShownTo(ctx context.Context, id, viewer string) (*standings.Snapshot, error) {
	t, err := s.Get(ctx, id)
	if err != nil || t.Standing(viewer) != nil {
		return t, err
	}
	aired := rules.Aired(t.Tournament, time.Now())
	if aired == len(t.GetPlayed()) {
		return t, nil
	}
	shared := &s.ledger.folio(id).airing
	last := shared.Load()
	if last == nil || last.of != t || last.aired != aired {
		last = &airing{t, aired, standings.Of(rules.Rewound(t.Tournament, aired))}
		shared.Store(last)
	}
	return last.snapshot, nil
}
