package main

import (
	"strconv"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// entrantCount gives a knockout a bye, and more rounds than are drawn at once.
const entrantCount = 15

// tournaments has both formats in each state. Ann hosts them and plays in them.
var tournaments = func() (all []*standings.Snapshot) {
	for _, state := range []stored.TournamentState{stored.TournamentRunning, stored.TournamentUpcoming, stored.TournamentFinished, stored.TournamentCancelled} {
		for _, format := range []stored.TournamentFormat{stored.Arena, stored.Knockout} {
			all = append(all, tournament(gameID(60+len(all)), format, state))
		}
	}
	return all
}()

func tournament(id string, format stored.TournamentFormat, state stored.TournamentState) *standings.Snapshot {
	t := &stored.Tournament{Head: &stored.TournamentHead{
		Id: id, Code: code, Name: prose(60), Host: ann, Format: format, State: stored.TournamentUpcoming, TimeControl: slowClock,
		StartsUnixMs: now.Add(119 * time.Minute).UnixMilli(), Seconds: 7200, EndedUnixMs: now.Add(-119 * time.Minute).UnixMilli(),
	}}
	for i := range entrantCount {
		entrant := &stored.Entrant{Player: ann, Name: widestName, Score: 188, Wins: 88, Pause: stored.Pause(i % 5)}
		if i > 0 {
			entrant.Player = "entrant" + strconv.Itoa(i)
		}
		if i%2 == 1 {
			entrant.Name = "Patient Heron " + strconv.Itoa(i)
		}
		t.Entrants = append(t.Entrants, entrant)
	}
	if state != stored.TournamentUpcoming {
		must(0, rules.Start(t, now))
		t.Head.State, t.Playing = state, []*stored.TournamentGame{{Id: gameID(0), White: 2, Black: 3}}
	}
	return standings.Of(t)
}

func supplyTournaments(c *ui.Context) {
	var heads []*stored.TournamentHead
	for _, t := range tournaments {
		played := ui.GamesPage{Total: ui.RowsPerPage}
		for i := range ui.RowsPerPage {
			played.Games = append(played.Games, t.Game(&stored.TournamentGame{Id: gameID(i), White: 1, Black: 3, Outcome: stored.GameOutcome(i % 5)}))
		}
		heads = append(heads, t.GetHead())
		ui.Write(c, ui.OneTournament{ID: t.GetHead().GetId()}, t)
		ui.Write(c, ui.TournamentGames{ID: t.GetHead().GetId()}, played)
	}
	ui.Write(c, ui.Tournaments{}, heads)
	ui.Write(c, ui.NextTournament{}, heads[2])
	c.Profile.Tournament = heads[0].GetId()
}

// addTournaments shows an arena's game to a player, in play and at its end.
func (g *gallery) addTournaments() {
	setup := ratedSetup(pawns)
	setup.Tournament = tournaments[0].GetHead().GetId()
	m := begin(online(setup))
	mover, _ := m.playTo(2)
	g.explore(viewpoint{ann, m.table.Scene(now), m.focus()})
	m.do(mover, stage.Command{Verb: stage.Resign})
	g.explore(viewpoint{ann, m.table.Scene(now), m.focus()})
}
