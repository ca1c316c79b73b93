package webhook

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
)

// maxStandings keeps a post small. The API has the rest.
const maxStandings = 100

// tournamentData is spelled as the API's tournament is.
type tournamentData struct {
	ID         string         `json:"id"`
	Name       string         `json:"name,omitempty"`
	Format     string         `json:"format"`
	Host       string         `json:"host,omitempty"`
	StartsAt   time.Time      `json:"startsAt,omitzero"`
	Players    int            `json:"players"`
	GamesEnded int            `json:"gamesEnded"`
	Standings  []standingData `json:"standings"`
}

type standingData struct {
	Place  int    `json:"place"`
	Player string `json:"player,omitempty"`
	Name   string `json:"name"`
	Score  uint32 `json:"score"`
	Wins   uint32 `json:"wins"`
	Draws  uint32 `json:"draws"`
	Losses uint32 `json:"losses"`
}

// FollowTournaments publishes tournament.finished and tournament.cancelled. Call it before the coordinator starts.
func (p *Publisher) FollowTournaments(tournaments *tournament.Service) {
	tournaments.OnEnd(func(ctx context.Context, t *standings.Snapshot) error {
		head := t.GetHead()
		return p.Publish(ctx, Event{
			Type: "tournament." + head.GetState().Word(), Subject: head.GetId(), At: time.UnixMilli(head.GetEndedUnixMs()), Data: describeTournament(t),
		})
	})
}

func describeTournament(t *standings.Snapshot) tournamentData {
	head := t.GetHead()
	data := tournamentData{
		ID: head.GetId(), Name: head.GetName(), Format: head.GetFormat().Word(), Host: head.GetHost(), StartsAt: head.StartsAt(),
		Players: len(t.Standings), GamesEnded: tournament.Ended(t), Standings: make([]standingData, min(len(t.Standings), maxStandings)),
	}
	for i, s := range t.Standings[:len(data.Standings)] {
		data.Standings[i] = standingData{s.Place, s.GetPlayer(), s.GetName(), s.GetScore(), s.GetWins(), s.GetDraws(), s.GetLosses()}
	}
	return data
}
