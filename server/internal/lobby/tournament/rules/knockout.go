package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// MatchGames is how many games a match may take. The higher seed wins one that is still level.
	MatchGames = 3
	// MatchDesertions is how many games both players may miss. Then both are out.
	MatchDesertions = 2
	// Breather comes between a knockout player's games.
	Breather = 5 * time.Second
)

// drawBracket seeds the entrants by rating. The best meet last, and get the byes.
func drawBracket(t *stored.Tournament) {
	slices.SortStableFunc(t.Entrants, func(a, b *stored.Entrant) int { return cmp.Compare(b.GetRating(), a.GetRating()) })
	seeds := []uint32{1}
	for len(seeds) < len(t.Entrants) {
		var doubled []uint32
		for _, seed := range seeds {
			doubled = append(doubled, seed, uint32(2*len(seeds)+1)-seed)
		}
		seeds = doubled
	}
	for round, size := uint32(1), len(seeds)/2; size > 0; round, size = round+1, size/2 {
		for range size {
			t.Bracket = append(t.Bracket, &stored.BracketMatch{Round: round})
		}
	}
	for i := range len(seeds) / 2 {
		t.Bracket[i].Upper = seeds[2*i]
		if lower := seeds[2*i+1]; t.Entrant(lower) != nil {
			t.Bracket[i].Lower = lower
		}
	}
}

// PairKnockout starts each match whose players are known, and decides those that
// need no game. It finishes the tournament once the final is decided.
func PairKnockout(t *stored.Tournament, now time.Time, newID func() string) {
	if t.GetHead().GetState() != stored.TournamentRunning {
		return
	}
	for i, match := range t.GetBracket() {
		at := uint32(i)
		inPlay := slices.ContainsFunc(t.GetPlaying(), func(g *stored.TournamentGame) bool { return g.GetMatch() == at })
		if match.GetDecided() || inPlay || !fed(t, i) {
			continue
		}
		upper, lower := standing(t, match.GetUpper()), standing(t, match.GetLower())
		if upper == 0 || lower == 0 {
			decide(t, i, max(upper, lower), now)
		} else if now.UnixMilli() >= match.GetReadyUnixMs() {
			white, black := min(upper, lower), max(upper, lower)
			if t.Entrant(white).GetWhites() > t.Entrant(black).GetWhites() {
				white, black = black, white
			}
			if match.GetGames() > 0 {
				last := lastGame(t, at)
				white, black = last.GetBlack(), last.GetWhite()
			}
			pair(t, &stored.TournamentGame{Id: newID(), White: white, Black: black, Match: at})
		}
	}
	if t.Bracket[len(t.Bracket)-1].GetDecided() {
		Finish(t, now)
	}
}

// lastGame finds it among those played, as a knockout's never fill a page.
func lastGame(t *stored.Tournament, match uint32) (last *stored.TournamentGame) {
	for _, game := range t.GetPlayed() {
		if game.GetMatch() == match {
			last = game
		}
	}
	return last
}

// standing returns an entrant's number, or 0 for one who has withdrawn.
func standing(t *stored.Tournament, number uint32) uint32 {
	if t.Entrant(number).Paused() {
		return 0
	}
	return number
}

func firstRoundSize(t *stored.Tournament) int { return (len(t.GetBracket()) + 1) / 2 }

// fed reports whether the two matches that lead to one are decided.
func fed(t *stored.Tournament, match int) bool {
	from := 2 * (match - firstRoundSize(t))
	return from < 0 || t.Bracket[from].GetDecided() && t.Bracket[from+1].GetDecided()
}

func scoreMatch(t *stored.Tournament, game *stored.TournamentGame, now time.Time) {
	at := int(game.GetMatch())
	match := t.Bracket[at]
	match.Games++
	match.ReadyUnixMs = now.Add(Breather).UnixMilli()
	if game.GetOutcome() == stored.GameOutcome_GAME_OUTCOME_DESERTED {
		match.Deserted++
	}
	switch winner, _ := winnerAndLoser(game); {
	case winner != 0:
		decide(t, at, winner, now)
	case match.GetDeserted() >= MatchDesertions:
		decide(t, at, 0, now)
	case match.GetGames() >= MatchGames:
		decide(t, at, min(match.GetUpper(), match.GetLower()), now)
	}
}

// decide sends a match's winner on, if it has one, and puts the others out.
func decide(t *stored.Tournament, at int, winner uint32, now time.Time) {
	match := t.Bracket[at]
	match.Decided, match.Winner = true, winner
	for _, number := range []uint32{match.GetUpper(), match.GetLower()} {
		if entrant := t.Entrant(number); entrant != nil && number == winner {
			entrant.Score++
		} else if entrant != nil {
			entrant.Pause = stored.Pause_PAUSE_KNOCKED_OUT
		}
	}
	if next := sendOn(t, at, winner); next != nil && match.GetGames() > 0 {
		next.ReadyUnixMs = now.Add(Breather).UnixMilli()
	}
}

// sendOn puts a match's winner in the match that follows, and returns that, or nil for the final.
func sendOn(t *stored.Tournament, at int, winner uint32) *stored.BracketMatch {
	if at == len(t.Bracket)-1 {
		return nil
	}
	next := t.Bracket[firstRoundSize(t)+at/2]
	if at%2 == 0 {
		next.Upper = winner
	} else {
		next.Lower = winner
	}
	return next
}
