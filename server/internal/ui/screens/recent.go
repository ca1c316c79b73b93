package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Recent]("recent", ui.InMenus, "Recent opponents, to invite one.") }

// Recent lists each opponent once.
type Recent struct{}

// Feed implements ui.Fed.
func (Recent) Feed(*ui.Context) ui.Feed { return ui.RedactedProfile{} }

// Page implements ui.Screen.
func (Recent) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("recent.title")}
	for _, game := range recentGames(c.Profile) {
		p.Add(ui.Row{
			Key:    game.GetGame(),
			Label:  say("recent.opponent", nameOf(game.GetOpponent(), nameBytes)),
			Value:  ago(c, game.GetUnixMs()),
			Detail: say("recent.game", gameName(game.GetVariant())),
			Choose: ui.Open(NewGame{After: game.GetGame()}),
		})
	}
	return p
}

// recentGames returns the latest online game against each opponent.
func recentGames(profile *stored.Profile) (games []*stored.Finished) {
	for _, game := range profile.GetHistory() {
		met := func(g *stored.Finished) bool { return g.GetOpponent().Player() == game.GetOpponent().Player() }
		if game.GetMode() == pb.Mode_MODE_ONLINE && game.GetOpponent().Player() != "" && !slices.ContainsFunc(games, met) {
			games = append(games, game)
		}
	}
	return games
}
