package rules

import (
	"slices"
	"sort"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// Aired returns how many of the games in t.Played have ended for spectators too.
func Aired(t *stored.Tournament, now time.Time) int {
	return sort.Search(len(t.GetPlayed()), func(i int) bool {
		return t.GetSetup().Withholds(time.UnixMilli(t.Played[i].GetEndedUnixMs()), now)
	})
}

// Rewound returns a copy of a tournament in which only the first few of t.Played have ended.
// The others are in play again, and nothing that followed from them has happened.
func Rewound(t *stored.Tournament, aired int) *stored.Tournament {
	t = proto.CloneOf(t)
	withheld := t.Played[aired:]
	for _, game := range withheld {
		uncount(t, game)
	}
	t.Played, t.Playing = t.Played[:aired], slices.Concat(withheld, t.Playing)
	if !isArena(t) {
		reopenMatches(t)
	}
	busy := make([]bool, len(t.GetEntrants())+1)
	t.Playing = slices.DeleteFunc(t.Playing, func(game *stored.TournamentGame) bool {
		follows := busy[game.GetWhite()] || busy[game.GetBlack()]
		busy[game.GetWhite()], busy[game.GetBlack()] = true, true
		return follows || !isArena(t) && !fed(t, int(game.GetMatch()))
	})
	if t.GetHead().GetState() == stored.TournamentCancelled {
		t.Playing = nil
	} else if len(withheld) > 0 {
		t.Head.State, t.Head.EndedUnixMs = stored.TournamentRunning, 0
	}
	return t
}

// uncount takes a game's result back.
func uncount(t *stored.Tournament, game *stored.TournamentGame) {
	white, black := t.Entrant(game.GetWhite()), t.Entrant(game.GetBlack())
	if winner, loser := winnerAndLoser(game); winner != 0 {
		t.Entrant(winner).Wins--
		t.Entrant(loser).Losses--
		if game.GetForfeit() && t.Entrant(loser).GetPause() == stored.Pause_PAUSE_ABSENT {
			t.Entrant(loser).Pause = stored.Pause_PAUSE_UNSPECIFIED
		}
	} else if game.GetOutcome() == stored.GameOutcome_GAME_OUTCOME_DRAWN {
		white.Draws--
		black.Draws--
	}
	if isArena(t) {
		white.Score, black.Score = points(white), points(black)
	}
	game.Outcome, game.Forfeit, game.EndedUnixMs = stored.GameOutcome_GAME_OUTCOME_UNSPECIFIED, false, 0
}

// reopenMatches takes back the decision of each match that has a game in play, and of all that it leads to.
func reopenMatches(t *stored.Tournament) {
	open := make([]bool, len(t.GetBracket()))
	for _, game := range t.GetPlaying() {
		for at := int(game.GetMatch()); at < len(open); at = firstRoundSize(t) + at/2 {
			open[at] = true
		}
	}
	for at, match := range slices.Backward(t.GetBracket()) {
		if open[at] {
			undecide(t, at)
			match.Games, match.Deserted, match.ReadyUnixMs = 0, 0, 0
		}
	}
	for _, game := range t.GetPlayed() {
		if open[game.GetMatch()] {
			t.Bracket[game.GetMatch()].Games++
		}
	}
}

// undecide is the reverse of decide.
func undecide(t *stored.Tournament, at int) {
	match := t.Bracket[at]
	if !match.GetDecided() {
		return
	}
	for _, number := range []uint32{match.GetUpper(), match.GetLower()} {
		if entrant := t.Entrant(number); entrant != nil && number == match.GetWinner() {
			entrant.Score--
		} else if entrant != nil {
			entrant.Pause = stored.Pause_PAUSE_UNSPECIFIED
		}
	}
	match.Decided, match.Winner = false, 0
	sendOn(t, at, 0)
}
