package screens

import (
	"math"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[TournamentGames]("tournament_games", ui.InMenus, "A tournament's finished games.")
}

// TournamentGames lists the oldest first. OK opens one at its end, from where it can be reviewed.
type TournamentGames struct{}

func (TournamentGames) source(c *ui.Context) ui.TournamentGames {
	front, _ := ui.Find[Tournament](c.Stack)
	return ui.TournamentGames{ID: front.ID, Page: longList{count: math.MaxInt32}.focused(c) / ui.RowsPerPage}
}

// Feed implements ui.Fed.
func (g TournamentGames) Feed(c *ui.Context) ui.Feed { return g.source(c) }

// Key implements ui.KeyTaker.
func (g TournamentGames) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	return longList{count: ui.Read(c, g.source(c)).Total}.key(c, key)
}

// Page implements ui.Screen.
func (g TournamentGames) Page(c *ui.Context) ui.Page {
	_, p := shownTournament(c)
	page := ui.Read(c, g.source(c))
	p.Say(say("tournament_games.count", page.Total))
	if len(page.Games) > 0 {
		longList{count: page.Total}.fill(c, &p, func(index int) ui.Row { return playedRow(page.Games[index%ui.RowsPerPage]) })
	}
	p.Prompt = listPrompt(p)
	return p
}

func playedRow(game standings.Game) ui.Row {
	row := ui.Row{Label: versus(game.White.GetName(), game.Black.GetName()), Choose: ui.Do(ui.Watch{Game: game.ID})}
	switch game.Outcome {
	case stored.GameOutcome_GAME_OUTCOME_WHITE_WON:
		row.Detail = say("tournament_games.won#white")
	case stored.GameOutcome_GAME_OUTCOME_BLACK_WON:
		row.Detail = say("tournament_games.won#black")
	case stored.GameOutcome_GAME_OUTCOME_DRAWN:
		row.Detail = say("tournament_games.drawn")
	default:
		row.Detail = say("tournament_games.void")
	}
	return row
}
