package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	whiteWon = stored.GameOutcome_GAME_OUTCOME_WHITE_WON
	blackWon = stored.GameOutcome_GAME_OUTCOME_BLACK_WON
	drawn    = stored.GameOutcome_GAME_OUTCOME_DRAWN
	deserted = stored.GameOutcome_GAME_OUTCOME_DESERTED
)

// event is a running tournament of the players "1", "2" and so on, the best rated first.
type event struct {
	*stored.Tournament
	now   time.Time
	games int
	apart [2]string
}

func newEvent(t *testing.T, format stored.TournamentFormat, players int) *event {
	t.Helper()
	e := &event{now: time.Unix(1e9, 0), Tournament: &stored.Tournament{
		Head: &stored.TournamentHead{Format: format, State: stored.TournamentUpcoming, Seconds: 3600},
	}}
	for i := 1; i <= players; i++ {
		if err := e.join(i); err != nil {
			t.Fatal(err)
		}
	}
	if err := Start(e.Tournament, e.now); err != nil {
		t.Fatal(err)
	}
	return e
}

func (e *event) join(i int) error {
	return Join(e.Tournament, &stored.Occupant{Device: strconv.Itoa(i), Rating: &stored.Rating{Value: float64(5000 - i)}}, e.now)
}

func (e *event) Ready(string) bool { return true }

func (e *event) Apart(a, b string) bool {
	return e.apart == [2]string{a, b} || e.apart == [2]string{b, a}
}

// pairAfter returns the games in play, each as White-Black.
func (e *event) pairAfter(d time.Duration) string {
	e.now = e.now.Add(d)
	newID := func() string { e.games++; return strconv.Itoa(e.games) }
	if isArena(e.Tournament) {
		PairArena(e.Tournament, e, e.now, newID)
	} else {
		PairKnockout(e.Tournament, e.now, newID)
	}
	var games []string
	for _, game := range e.GetPlaying() {
		games = append(games, fmt.Sprint(game.GetWhite(), "-", game.GetBlack()))
	}
	return fmt.Sprint(games)
}

func (e *event) end(game *stored.TournamentGame, outcome stored.GameOutcome) {
	Record(e.Tournament, Result{Game: game.GetId(), Outcome: outcome, At: e.now}, e.now)
}

func (e *event) endAll(outcome stored.GameOutcome) {
	for len(e.Playing) > 0 {
		e.end(e.Playing[0], outcome)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAnArenaPairsByScoreAndCountsAResultOnce(t *testing.T) {
	e := newEvent(t, stored.Arena, 4)
	expect(t, "first games", e.pairAfter(0), "[2-1 4-3]")
	first := e.Playing[0]
	e.endAll(whiteWon)
	e.end(first, blackWon)
	expect(t, "winner's score", e.Entrant(2).GetScore(), WinPoints)
	expect(t, "loser's score", e.Entrant(1).GetScore(), 0)
	expect(t, "second games", e.pairAfter(0), "[4-2 3-1]")
}

func TestTwoWhoHaveJustMetWaitForOthersUnlessAlone(t *testing.T) {
	e := newEvent(t, stored.Arena, 4)
	e.pairAfter(0)
	e.end(e.Playing[0], drawn)
	expect(t, "at once", e.pairAfter(0), "[4-3]")
	expect(t, "later", e.pairAfter(RepeatAfter), "[4-3 1-2]")

	e = newEvent(t, stored.Arena, 2)
	e.pairAfter(0)
	e.endAll(drawn)
	expect(t, "alone", e.pairAfter(0), "[1-2]")
}

func TestGamesAndColoursAreSharedOut(t *testing.T) {
	for players := 2; players <= 9; players++ {
		e := newEvent(t, stored.Arena, players)
		for range 40 {
			e.pairAfter(time.Second)
			expect(t, "games at once", len(e.Playing), players/2)
			e.endAll(whiteWon)
		}
		for _, entrant := range e.GetEntrants() {
			if whites := entrant.GetWhites(); whites < -3 || whites > 3 || entrant.GetWins()+entrant.GetLosses() < 20 {
				t.Errorf("of %d: %v", players, entrant)
			}
		}
	}
}

func TestABlockedPairNeverMeetsInAnArena(t *testing.T) {
	e := newEvent(t, stored.Arena, 2)
	e.apart = [2]string{"1", "2"}
	expect(t, "alone", e.pairAfter(time.Minute), "[]")
	e = newEvent(t, stored.Arena, 4)
	e.apart = [2]string{"3", "4"}
	expect(t, "among others", e.pairAfter(0), "[3-1 4-2]")
}

func TestAForfeitPausesUntilThePlayerJoinsAgain(t *testing.T) {
	e := newEvent(t, stored.Arena, 2)
	e.pairAfter(0)
	Record(e.Tournament, Result{Game: "1", Outcome: blackWon, Forfeit: true, At: e.now}, e.now)
	expect(t, "paused", e.pairAfter(time.Minute), "[]")
	expect(t, "joining", e.join(2), nil)
	expect(t, "back", e.pairAfter(0), "[1-2]")
}

func TestOnlyAGameThatEndsInTimeCounts(t *testing.T) {
	e := newEvent(t, stored.Arena, 4)
	e.pairAfter(0)
	ends := e.Head.EndsAt()
	Record(e.Tournament, Result{Game: "1", Outcome: whiteWon, At: ends}, ends.Add(time.Minute))
	Record(e.Tournament, Result{Game: "2", Outcome: whiteWon, At: ends.Add(time.Millisecond)}, ends.Add(time.Minute))
	expect(t, "in time", e.Entrant(2).GetScore(), WinPoints)
	expect(t, "late", e.Entrant(4).GetScore(), 0)
	expect(t, "afterwards", e.pairAfter(time.Hour), "[]")
}

func TestEveryKnockoutGoesBySeedIfTheBetterAlwaysWins(t *testing.T) {
	for players := 2; players <= MaxKnockoutPlayers; players++ {
		e := newEvent(t, stored.Knockout, players)
		for range 7 {
			e.pairAfter(Breather)
			for _, game := range slices.Clone(e.Playing) {
				e.end(game, map[bool]stored.GameOutcome{true: whiteWon, false: blackWon}[game.GetWhite() < game.GetBlack()])
			}
		}
		expect(t, "state", e.Head.GetState(), stored.TournamentFinished)
		expect(t, "games", len(e.Played), players-1)
		if !slices.IsSortedFunc(e.Entrants, func(a, b *stored.Entrant) int { return int(b.GetScore()) - int(a.GetScore()) }) {
			t.Errorf("of %d, a lower seed went further: %v", players, e.Entrants)
		}
	}
}

func TestTheBestSeedsGetTheByes(t *testing.T) {
	expect(t, "games", newEvent(t, stored.Knockout, 5).pairAfter(0), "[4-5 2-3]")
}

func TestALevelMatchIsReplayedAndThenGoesToTheHigherSeed(t *testing.T) {
	e := newEvent(t, stored.Knockout, 2)
	for _, want := range []string{"[1-2]", "[2-1]", "[1-2]", "[]"} {
		expect(t, "game", e.pairAfter(Breather), want)
		e.endAll(drawn)
	}
	expect(t, "winner", e.Bracket[0].GetWinner(), 1)
}

func TestTwoWhoStayAwayAreBothOut(t *testing.T) {
	e := newEvent(t, stored.Knockout, 3)
	for range MatchDesertions {
		e.pairAfter(Breather)
		e.endAll(deserted)
	}
	expect(t, "games", e.pairAfter(0), "[]")
	expect(t, "winner", e.Bracket[2].GetWinner(), 1)
	expect(t, "state", e.Head.GetState(), stored.TournamentFinished)
}

func TestOneWhoWithdrawsGivesAWalkover(t *testing.T) {
	e := newEvent(t, stored.Knockout, 2)
	Erase(e.Tournament, "1")
	expect(t, "games", e.pairAfter(0), "[]")
	expect(t, "winner", e.Bracket[0].GetWinner(), 2)
}

func TestWhoMayJoin(t *testing.T) {
	knockout, arena := newEvent(t, stored.Knockout, 2), newEvent(t, stored.Arena, MaxArenaPlayers)
	expect(t, "a started knockout", errors.Is(knockout.join(3), ErrStarted), true)
	expect(t, "a full arena", errors.Is(arena.join(0), ErrFull), true)
	expect(t, "one who is in it", arena.join(1), nil)
	Finish(arena.Tournament, arena.now)
	expect(t, "a finished arena", errors.Is(arena.join(1), ErrOver), true)
}
