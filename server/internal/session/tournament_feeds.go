package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// ownListed is how many of a player's latest tournaments the list has.
const ownListed = 10

// tournament returns nil and no error for one that does not exist.
func (s *Session) tournament(ctx context.Context, id string) (*standings.Snapshot, error) {
	t, err := s.host.Tournaments.ShownTo(ctx, id, s.viewer().Player)
	if errors.Is(err, tournament.ErrNotFound) {
		return nil, nil
	}
	return t, err
}

// tournamentWatch feeds ui.OneTournament. All the viewers on a node share each reading.
type tournamentWatch struct {
	s    *Session
	feed ui.OneTournament
	last *standings.Snapshot
}

func (w *tournamentWatch) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	t, err := w.s.tournament(ctx, w.feed.ID)
	if err != nil {
		return 0, err
	}
	before := w.last
	w.last = t
	w.s.update(func(c *ui.Context) {
		ui.Write(c, w.feed, t)
		if before != nil && t != nil && before.GetHead().GetState() != t.GetHead().GetState() && c.Game == nil && screens.AttendsTo(c, w.feed.ID) {
			screens.BringTournament(c, t.GetHead())
		}
	})
	if t == nil || t.GetHead().Over() {
		return 0, nil
	}
	viewer := w.s.viewer()
	if own := t.Standing(viewer.Player); own != nil && own.Game != "" && own.Game != viewer.Profile.GetTournamentGame() {
		err = w.s.reloadProfile(ctx) // the word of the pairing may have gone astray
	}
	return liveEvery, err
}

func (*tournamentWatch) stop(context.Context) {}

// tournamentGames feeds ui.TournamentGames.
type tournamentGames struct {
	s     *Session
	feed  ui.TournamentGames
	total int
}

func (g *tournamentGames) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	t, err := g.s.tournament(ctx, g.feed.ID)
	if t == nil {
		return 0, err
	}
	if total := tournament.Ended(t); total != g.total {
		games, err := g.s.host.Tournaments.Games(ctx, t, g.feed.Page*ui.RowsPerPage, ui.RowsPerPage)
		if err != nil {
			return 0, err
		}
		g.total = total
		give(g.s, g.feed, ui.GamesPage{Games: games, Total: total})
	}
	if t.GetHead().Over() {
		return 0, nil
	}
	return liveEvery, nil
}

func (*tournamentGames) stop(context.Context) {}

// tournamentList feeds ui.Tournaments: the player's open ones, the public ones, then the player's past ones.
type tournamentList struct {
	s    *Session
	past map[string]*stored.TournamentHead // read only once; nil for one that has expired
}

func (l *tournamentList) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	public, err := l.s.host.Tournaments.Public(ctx)
	if err != nil {
		return 0, err
	}
	var open, past []*stored.TournamentHead
	own := l.s.viewer().Profile.GetTournaments()
	own = own[:min(len(own), ownListed)]
	for _, id := range own {
		switch head, err := l.head(ctx, id); {
		case err != nil:
			return 0, err
		case head.Over():
			past = append(past, head)
		case head != nil:
			open = append(open, head)
		}
	}
	others := slices.DeleteFunc(slices.Clone(public), func(h *stored.TournamentHead) bool { return slices.Contains(own, h.GetId()) })
	give(l.s, ui.Tournaments{}, slices.Concat(open, others, past))
	return tournament.ListFreshness, nil
}

func (l *tournamentList) head(ctx context.Context, id string) (*stored.TournamentHead, error) {
	if head, known := l.past[id]; known {
		return head, nil
	}
	t, err := l.s.tournament(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		l.past[id] = nil
		return nil, nil
	case t.GetHead().Over():
		l.past[id] = t.GetHead()
	}
	return t.GetHead(), nil
}

func (*tournamentList) stop(context.Context) {}

// nextTournament feeds ui.NextTournament. It looks when the home screen is shown, and
// again each minute only while there is one to name. The home screen shows no failure.
type nextTournament struct {
	s     *Session
	named bool
}

func (n *nextTournament) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	if n.s.host.Cluster.StoreAnswers() {
		next, err := n.find(ctx)
		if n.s.logFailure(err); err == nil && (n.named || next != nil) {
			n.named = next != nil
			give(n.s, ui.NextTournament{}, next)
		}
	}
	if !n.named {
		return 0, nil
	}
	return time.Minute, nil
}

func (n *nextTournament) find(ctx context.Context) (*stored.TournamentHead, error) {
	if t, err := n.s.tournament(ctx, n.s.viewer().Profile.GetTournament()); err != nil {
		return nil, err
	} else if t != nil && !t.GetHead().Over() {
		return t.GetHead(), nil
	}
	public, err := n.s.host.Tournaments.Public(ctx)
	// A knockout that has started is no use to a newcomer.
	at := slices.IndexFunc(public, func(h *stored.TournamentHead) bool {
		return h.GetFormat() == stored.Arena || h.GetState() == stored.TournamentUpcoming
	})
	if at < 0 {
		return nil, err
	}
	return public[at], err
}

func (*nextTournament) stop(context.Context) {}
