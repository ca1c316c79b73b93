package rest

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// TournamentHead is a tournament as a list shows it. Longer answers embed it.
type TournamentHead struct {
	ID       string    `json:"id"`
	Name     string    `json:"name,omitempty"`
	Format   string    `json:"format" enum:"arena,knockout"`
	State    string    `json:"state" enum:"upcoming,running,finished,cancelled"`
	Private  bool      `json:"private,omitempty"`
	Host     string    `json:"host,omitempty" doc:"The id of the player who hosts it. The operator's have none."`
	StartsAt time.Time `json:"startsAt,omitzero" required:"false" doc:"Left out while it waits for its host."`
	Seconds  uint32    `json:"seconds,omitempty" doc:"How long an arena lasts."`
	EndedAt  time.Time `json:"endedAt,omitzero" required:"false"`
	Players  uint32    `json:"players"`
	Code     string    `json:"code,omitempty" doc:"The digits that enter it. Only with a key, and until it is over."`
	URL      string    `json:"url,omitempty" doc:"A link that does the same."`
}

type tournamentPage struct {
	Tournaments []TournamentHead `json:"tournaments" nullable:"false"`
	More
}

func headOf(head *stored.TournamentHead, who caller) TournamentHead {
	shown := TournamentHead{
		ID: head.GetId(), Name: head.GetName(), Format: head.GetFormat().Word(), State: head.GetState().Word(), Private: !head.GetPublic(),
		Host: head.GetHost(), StartsAt: head.StartsAt(), Seconds: head.GetSeconds(), Players: head.GetPlayers(),
	}
	if head.Over() {
		shown.EndedAt = time.UnixMilli(head.GetEndedUnixMs()).UTC()
	} else if who.hasKey {
		shown.Code, shown.URL = head.GetCode(), who.baseURL+"/?join="+head.GetCode()
	}
	return shown
}

type tournamentDetail struct {
	TournamentHead
	GameSettings
	Standings []standing `json:"standings" nullable:"false" doc:"A page of them, the leader first."`
	More
	Playing    []pairing        `json:"playing" nullable:"false" doc:"The games in play of the players on this page."`
	GamesEnded int              `json:"gamesEnded" doc:"How many /tournaments/{id}/games lists."`
	Bracket    [][]bracketMatch `json:"bracket,omitempty" doc:"A knockout's rounds, once it has started. The last is the final."`
}

type standing struct {
	Place  int    `json:"place"`
	Player string `json:"player,omitempty" doc:"Their id. A deleted player has none."`
	Name   string `json:"name"`
	Score  uint32 `json:"score" doc:"In an arena, 2 for a win and 1 for a draw. In a knockout, the rounds gone through."`
	Wins   uint32 `json:"wins"`
	Draws  uint32 `json:"draws"`
	Losses uint32 `json:"losses"`
	Paused bool   `json:"paused,omitempty" doc:"They are not being paired: they left, were absent, or are out."`
}

type bracketMatch struct {
	Upper   string `json:"upper,omitempty" doc:"A player's id. It is left out for a bye, or until it is known."`
	Lower   string `json:"lower,omitempty"`
	Decided bool   `json:"decided"`
	Winner  string `json:"winner,omitempty" doc:"A decided match has none if neither player came."`
}

type pairing struct {
	ID      string `json:"id" doc:"The game's id."`
	White   string `json:"white,omitempty" doc:"A player's id. A deleted player has none."`
	Black   string `json:"black,omitempty"`
	Round   uint32 `json:"round,omitempty" doc:"In a knockout, from 1."`
	Result  string `json:"result,omitempty" enum:"1-0,0-1,1/2-1/2,*" doc:"What it counts as, once it has ended. With * it counts for nothing."`
	Forfeit bool   `json:"forfeit,omitempty" doc:"The loser did not play."`
}

type pairingPage struct {
	Games []pairing `json:"games" nullable:"false"`
	More
}

var results = map[stored.GameOutcome]string{
	stored.GameOutcome_GAME_OUTCOME_WHITE_WON: "1-0",
	stored.GameOutcome_GAME_OUTCOME_BLACK_WON: "0-1",
	stored.GameOutcome_GAME_OUTCOME_DRAWN:     "1/2-1/2",
	stored.GameOutcome_GAME_OUTCOME_VOID:      "*",
	stored.GameOutcome_GAME_OUTCOME_DESERTED:  "*",
}

func detailOf(t *standings.Snapshot, offset, limit int, who caller) tournamentDetail {
	offset = min(offset, len(t.Standings))
	end := min(offset+limit, len(t.Standings))
	detail := tournamentDetail{
		TournamentHead: headOf(t.GetHead(), who), GameSettings: settingsOf(t.GetSetup()), Standings: []standing{},
		More: moreFrom("standings", end, len(t.Standings)), Playing: []pairing{}, GamesEnded: tournament.Ended(t), Bracket: bracketOf(t),
	}
	for _, s := range t.Standings[offset:end] {
		detail.Standings = append(detail.Standings, standing{
			Place: s.Place, Player: s.GetPlayer(), Name: s.GetName(),
			Score: s.GetScore(), Wins: s.GetWins(), Draws: s.GetDraws(), Losses: s.GetLosses(), Paused: s.Paused(),
		})
	}
	onPage := func(s *standings.Standing) bool { return s.Place > offset && s.Place <= end }
	for _, game := range t.Live {
		if onPage(game.White) || onPage(game.Black) {
			detail.Playing = append(detail.Playing, pairingOf(game))
		}
	}
	return detail
}

func bracketOf(t *standings.Snapshot) (rounds [][]bracketMatch) {
	player := func(number uint32) string { return t.Entrant(number).GetPlayer() }
	for _, round := range t.Rounds() {
		matches := make([]bracketMatch, len(round))
		for i, m := range round {
			matches[i] = bracketMatch{Upper: player(m.GetUpper()), Lower: player(m.GetLower()), Decided: m.GetDecided(), Winner: player(m.GetWinner())}
		}
		rounds = append(rounds, matches)
	}
	return rounds
}

func pairingOf(game standings.Game) pairing {
	return pairing{
		ID: game.ID, White: game.White.GetPlayer(), Black: game.Black.GetPlayer(), Round: game.Round, Result: results[game.Outcome], Forfeit: game.Forfeit,
	}
}
