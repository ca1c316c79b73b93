// Package standings is a tournament as its viewers read it. It is pure.
package standings

import (
	"cmp"
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// Snapshot is a tournament at one revision. All its viewers on a node share it, so
// nothing in it may be changed.
type Snapshot struct {
	*stored.Tournament
	// Standings has every entrant, the leader first.
	Standings []*Standing
	// Live has the games in play, those of the best placed first.
	Live []Game

	byNumber []*Standing
	byPlayer map[string]*Standing
}

// Standing is an entrant's place.
type Standing struct {
	*stored.Entrant
	Place  int    // from 1
	Number uint32 // as games and the bracket name the entrant
	Game   string // in play, if any. It may not exist for another moment.
}

// Game is a game with its players.
type Game struct {
	ID           string
	White, Black *Standing
	Outcome      stored.GameOutcome
	Forfeit      bool
	Round        uint32 // of a knockout
}

// Of ranks a tournament's entrants: by score, then wins, then rating, then number.
// A knockout's go by score, and then by seed.
func Of(t *stored.Tournament) *Snapshot {
	s := &Snapshot{Tournament: t, byPlayer: make(map[string]*Standing, len(t.GetEntrants()))}
	for i, entrant := range t.GetEntrants() {
		standing := &Standing{Entrant: entrant, Number: uint32(i + 1)}
		s.byNumber, s.byPlayer[entrant.GetPlayer()] = append(s.byNumber, standing), standing
	}
	delete(s.byPlayer, "")
	s.Standings = slices.SortedFunc(slices.Values(s.byNumber), func(a, b *Standing) int {
		order := cmp.Compare(b.GetScore(), a.GetScore())
		if t.GetHead().GetFormat() == stored.Arena {
			order = cmp.Or(order, cmp.Compare(b.GetWins(), a.GetWins()))
		}
		return cmp.Or(order, cmp.Compare(b.GetRating(), a.GetRating()), cmp.Compare(a.Number, b.Number))
	})
	for i, standing := range s.Standings {
		standing.Place = i + 1
	}
	for _, pairing := range t.GetPlaying() {
		game := s.Game(pairing)
		game.White.Game, game.Black.Game = game.ID, game.ID
		s.Live = append(s.Live, game)
	}
	slices.SortFunc(s.Live, func(a, b Game) int {
		return cmp.Compare(min(a.White.Place, a.Black.Place), min(b.White.Place, b.Black.Place))
	})
	return s
}

// Standing returns a player's place, or nil.
func (s *Snapshot) Standing(player string) *Standing { return s.byPlayer[player] }

// Numbered returns the place of the entrant with a number, or nil for 0.
func (s *Snapshot) Numbered(number uint32) *Standing {
	if s.Entrant(number) == nil {
		return nil
	}
	return s.byNumber[number-1]
}

// Game looks up the players of one of the tournament's games.
func (s *Snapshot) Game(g *stored.TournamentGame) Game {
	game := Game{ID: g.GetId(), White: s.Numbered(g.GetWhite()), Black: s.Numbered(g.GetBlack()), Outcome: g.GetOutcome(), Forfeit: g.GetForfeit()}
	if bracket := s.GetBracket(); len(bracket) > 0 {
		game.Round = bracket[g.GetMatch()].GetRound()
	}
	return game
}

// Rounds returns a knockout's bracket, the first round first. It is empty until the start.
func (s *Snapshot) Rounds() (rounds [][]*stored.BracketMatch) {
	for rest := s.GetBracket(); len(rest) > 0; {
		size := (len(rest) + 1) / 2
		rounds, rest = append(rounds, rest[:size]), rest[size:]
	}
	return rounds
}
