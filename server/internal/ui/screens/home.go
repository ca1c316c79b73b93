package screens

import (
	"cmp"
	"slices"

	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Home]("home", ui.InMenus, "The first screen, with the ways to play.") }

// Home is at the bottom of every stack, and is always one page.
type Home struct{}

// lenders are the rows that give their places, in this order, to an invitation and
// a saved game. Each is always in a menu as well, which the row alsoUnder opens.
var lenders = []struct{ row, alsoUnder string }{
	{"home.hot_seat", "home.friend"},
	{"home.watch", "home.explore"},
}

// Page implements ui.Screen.
func (Home) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("home.title"), Prompt: say("prompt.home"), Picture: c.Picture()}
	p.Say(say("home.greeting", c.Profile.GetName()))
	if crowd := ui.Read(c, ui.Crowd{}); crowd.Players > 0 {
		p.Say(say("home.crowd", crowd.Players, crowd.Games))
	}
	explore := ui.Entry("home.explore", ui.Open(Explore{}))
	if next := ui.Read(c, ui.NextTournament{}); next != nil {
		p.Say(say("home.next_tournament", tournamentName(next, plottedNameBytes), timing(c, next)))
		explore.Choose = ui.Open(Explore{next.GetId()}).Focusing("home.tournaments")
	}
	waiting := append(homeInvitationRow(c), resumeRow(c)...)
	p.Add(waiting...)
	p.Add(
		quickRow(c),
		ui.Entry("home.friend", ui.Open(Friend{})),
		ui.Entry("home.bot", ui.Open(Bots{})),
		ui.Entry("home.hot_seat", twoOnOneRemote(c, nil)),
		ui.Entry("home.watch", ui.Open(Watch{})),
		explore,
		moreRow(c),
	)
	for _, lender := range lenders[:len(waiting)] {
		p.Rows = slices.DeleteFunc(p.Rows, func(r ui.Row) bool { return r.ID() == lender.row })
	}
	return p
}

// Follow implements ui.Follower.
func (Home) Follow(c *ui.Context) {
	followBan(c)
	followSearch(c)
	followLenders(c)
}

// followLenders moves the focus from a row that has lent its place to the menu that has it.
// It would otherwise fall on the first row, where an OK already on its way would accept an invitation.
func followLenders(c *ui.Context) {
	home := &c.Stack[0]
	for _, lender := range lenders {
		if home.Row == lender.row && !slices.ContainsFunc(Home{}.Page(c).Rows, func(r ui.Row) bool { return r.ID() == lender.row }) {
			home.Row = lender.alsoUnder
		}
	}
}

// quickRow leads to a quick match, or back to the search for one.
func quickRow(c *ui.Context) ui.Row {
	if rows := searchRow(c); len(rows) > 0 {
		rows[0].Key = "home.quick" // so that it keeps the focus when the search ends
		return rows[0]
	}
	return ui.Entry("home.quick", ui.Open(Quick{}))
}

func resumeRow(c *ui.Context) []ui.Row {
	game := gameToResume(c)
	if game == "" {
		return nil
	}
	return []ui.Row{ui.Entry("home.resume", ui.Do(ui.Watch{Game: game}))}
}

// gameToResume returns the player's saved game, or else the one that was set aside for a quick match.
func gameToResume(c *ui.Context) string {
	return cmp.Or(c.Profile.GetGame(), c.Profile.GetParkedGame())
}
