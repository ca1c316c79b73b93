package screens

import (
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Standings]("standings", ui.InMenus, "A tournament's players, the leader first.")
}

// Standings opens at the viewer's own place. OK on a player who is playing watches their game.
type Standings struct{}

func (Standings) list(c *ui.Context) longList {
	t, _ := shownTournament(c)
	if t == nil {
		return longList{}
	}
	list := longList{count: len(t.Standings)}
	if own := t.Standing(c.Player); own != nil {
		list.start = own.Place - 1
	}
	return list
}

// Key implements ui.KeyTaker.
func (s Standings) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) { return s.list(c).key(c, key) }

// Page implements ui.Screen.
func (s Standings) Page(c *ui.Context) ui.Page {
	t, p := shownTournament(c)
	if t == nil {
		return p
	}
	p.Say(ticking(c, t.GetHead()))
	p.Say(ownStanding(c, t)...)
	if len(t.Standings) == 0 {
		p.Say(say("tournament.joined#nobody"))
	}
	if t.Standing(c.Player) == nil || t.GetHead().GetHost() == c.Player {
		p.Invitation = tournamentInvitation(c, t.GetHead())
	}
	s.list(c).fill(c, &p, func(index int) ui.Row { return standingRow(c, t.GetHead(), t.Standings[index]) })
	p.Prompt = listPrompt(p)
	return p
}

// listPrompt says that OK opens a game, if it does, and where Back leads.
func listPrompt(p ui.Page) text.Text {
	for _, row := range p.Rows {
		if row.Key == p.Start && row.Choose != nil {
			return say("prompt.tournament#game")
		}
	}
	return say("prompt.tournament#list")
}

func standingRow(c *ui.Context, h *stored.TournamentHead, s *standings.Standing) ui.Row {
	name := clip(s.GetName(), pairedNameBytes)
	row := ui.Row{Label: say("leaders.player", s.Place, name), Picture: pictureOf(s)}
	if s.GetPlayer() == c.Player {
		row.Label = say("leaders.you", s.Place, name)
	}
	if isUpcoming(h) {
		return row
	}
	row.Value = say("standings.score", s.GetScore())
	switch {
	case s.Game != "":
		row.Detail, row.Choose = say("standings.playing"), ui.Do(ui.Watch{Game: s.Game})
	case isRunning(h) && isOut(s):
		row.Detail = say("standings.out")
	case isRunning(h) && s.Paused():
		row.Detail = say("standings.paused")
	default:
		row.Detail = say("standings.games", int(s.GetWins()+s.GetDraws()+s.GetLosses()))
	}
	return row
}
