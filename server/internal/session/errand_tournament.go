package session

import (
	"context"
	"fmt"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// tournamentErrand carries out an effect that concerns a tournament. Each can be
// repeated, so an input that is sent again needs no mark.
type tournamentErrand struct{ errand }

func (e tournamentErrand) perform(ctx context.Context, effect ui.TournamentEffect) (err error) {
	tournaments, own := e.s.host.Tournaments, e.s.viewer().Player
	switch effect := effect.(type) {
	case ui.HostTournament:
		err = e.host(ctx, effect)
	case ui.EnterTournament:
		err = tournaments.Join(ctx, effect.ID, own)
	case ui.PauseTournament:
		err = tournaments.Pause(ctx, effect.ID, own)
	case ui.LeaveTournament:
		err = tournaments.Leave(ctx, effect.ID, own)
	case ui.StartTournament:
		err = tournaments.Start(ctx, effect.ID, own)
	case ui.CancelTournament:
		err = tournaments.Cancel(ctx, effect.ID, own)
	}
	if err == nil {
		e.s.logFailure(e.s.catchUp(ctx)) // so that the answer shows the change
	}
	return err
}

func (e tournamentErrand) host(ctx context.Context, effect ui.HostTournament) error {
	s := e.s
	if !s.mayStartGame() {
		return errGames
	}
	plan := tournament.Plan{Format: effect.Format, Duration: effect.Length, Setup: effect.Setup, Host: s.viewer().Player, Public: effect.Setup.GetListed()}
	if s.run != 0 && e.seq != 0 { // the same input makes the same tournament
		plan.ID = lobby.IDOf(fmt.Sprintln("hosted", s.id, plan.Host, s.run, e.seq))
	}
	created, err := s.host.Tournaments.Create(ctx, plan)
	if err == nil {
		e.show(created.GetHead().GetId())
	}
	return err
}

func (e tournamentErrand) joinByCode(ctx context.Context, id string) error {
	if err := e.s.host.Tournaments.Join(ctx, id, e.s.viewer().Player); err != nil {
		return err
	}
	e.show(id)
	e.s.logFailure(e.s.catchUp(ctx))
	return nil
}

func (e tournamentErrand) show(id string) {
	e.s.update(func(c *ui.Context) { screens.ShowTournament(c, id) })
}
