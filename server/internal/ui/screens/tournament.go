package screens

import (
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Tournament]("tournament", ui.InMenus, "One tournament: its code, what can be done in it, and at the end its podium.")
}

const (
	podiumSteps = 3
	newestNamed = 3 // of those who have joined
)

// Tournament is the front page of one. The screens over it read its feed.
type Tournament struct{ ID string }

// Feed implements ui.Fed.
func (t Tournament) Feed(*ui.Context) ui.Feed { return ui.OneTournament{ID: t.ID} }

// shownTournament returns the one whose front page is open, with the start of a page about it. It may be nil.
func shownTournament(c *ui.Context) (*standings.Snapshot, ui.Page) {
	front, _ := ui.Find[Tournament](c.Stack)
	t := ui.Read(c, ui.OneTournament{ID: front.ID})
	if t == nil {
		return nil, ui.Page{Title: say("tournament.missing")}
	}
	return t, ui.Page{Title: tournamentName(t.GetHead(), nameBytes)}
}

// Page implements ui.Screen. The first row is harmless, as the focus falls there when its own row goes.
func (Tournament) Page(c *ui.Context) ui.Page {
	t, p := shownTournament(c)
	if t == nil {
		return p
	}
	h := t.GetHead()
	if h.GetState() == stored.TournamentFinished && len(t.Standings) > 0 {
		crown(t, &p)
	} else {
		p.Say(terms(h), ticking(c, h))
	}
	if isUpcoming(h) {
		p.Say(joined(t))
	}
	p.Say(ownStanding(c, t)...)
	p.Invitation = tournamentInvitation(c, h)
	p.Add(viewingRows(t)...)
	if h.Over() {
		p.Add(ui.Item("result.home", ui.GoHome))
	} else {
		p.Add(entrantRows(c, t)...)
		p.Add(hostRows(c, h)...)
	}
	return p
}

func tournamentInvitation(c *ui.Context, h *stored.TournamentHead) *pb.Invitation {
	if !admits(h) {
		return nil
	}
	return c.Invite(h.GetCode(), "/?join="+h.GetCode())
}

// crown puts the first places on a podium, and says the same in words.
func crown(t *standings.Snapshot, p *ui.Page) {
	for _, s := range t.Standings[:min(len(t.Standings), podiumSteps)] {
		name := clip(s.GetName(), nameBytes)
		p.Podium = append(p.Podium, &pb.Medallist{Name: name, Picture: pictureOf(s), Place: uint32(s.Place)})
		p.Say(say("tournament.medal", s.Place, name))
	}
}

func joined(t *standings.Snapshot) text.Text {
	var names []string
	entrants := t.GetEntrants()
	for _, entrant := range entrants[max(len(entrants)-newestNamed, 0):] {
		names = append(names, clip(entrant.GetName(), pairedNameBytes))
	}
	switch others := len(entrants) - len(names); {
	case len(names) == 0:
		return say("tournament.joined#nobody")
	case others == 0:
		return say("tournament.joined#all", strings.Join(names, ", "))
	default:
		return say("tournament.joined#some", strings.Join(names, ", "), others)
	}
}

func viewingRows(t *standings.Snapshot) (rows []ui.Row) {
	players := ui.Row{Label: say("tournament.standings"), Value: say("tournament.players", len(t.Standings)), Choose: ui.Open(Standings{})}
	if isUpcoming(t.GetHead()) {
		players.Label = say("tournament.standings#entrants")
		return []ui.Row{players}
	}
	if len(t.GetBracket()) > 0 {
		rows = append(rows, ui.Item("tournament.bracket", ui.Open(Bracket{})))
	}
	rows = append(rows, players, ui.Item("tournament.games", ui.Open(TournamentGames{})))
	if t.GetHead().GetEndedUnixMs() == 0 {
		rows = append(rows, ui.Item("watch.wall", ui.Open(Wall{Of: t.GetHead().GetId()})))
	}
	return rows
}

func entrantRows(c *ui.Context, t *standings.Snapshot) []ui.Row {
	h := t.GetHead()
	own, id := t.Standing(c.Player), h.GetId()
	entered := own != nil && c.Profile.GetTournament() == id
	leave := ui.Item("tournament.leave", askFirst(isKnockout(h) && isRunning(h), leaveKnockout, ui.Do(ui.LeaveTournament{ID: id})))
	switch {
	case !entered && admits(h):
		return []ui.Row{ui.Entry("tournament.enter", ui.Do(ui.EnterTournament{ID: id}))}
	case !entered || isOut(own):
		return nil
	case own.Paused() || isRunning(h) && !isKnockout(h):
		return []ui.Row{pauseRow(id, own), leave}
	default:
		return []ui.Row{leave}
	}
}

// pauseRow keeps its key as it changes, and so keeps the focus.
func pauseRow(id string, own *standings.Standing) ui.Row {
	row := ui.Entry("tournament.pause", ui.Do(ui.PauseTournament{ID: id}))
	if own.Paused() {
		row = ui.Entry("tournament.rejoin", ui.Do(ui.EnterTournament{ID: id}))
	}
	row.Key = "pause"
	return row
}

func hostRows(c *ui.Context, h *stored.TournamentHead) (rows []ui.Row) {
	if h.GetHost() != c.Player {
		return nil
	}
	if isUpcoming(h) {
		rows = append(rows, ui.Entry("tournament.start", ui.Do(ui.StartTournament{ID: h.GetId()})))
	}
	return append(rows, ui.Item("tournament.cancel", ui.Do(ui.CancelTournament{ID: h.GetId()})))
}
