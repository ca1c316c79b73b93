package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// RepeatAfter is how long two who have just met wait for other opponents, if anyone else is playing.
const RepeatAfter = 10 * time.Second

func scoreArena(t *stored.Tournament, game *stored.TournamentGame) {
	_, loser := winnerAndLoser(game)
	for _, number := range []uint32{game.GetWhite(), game.GetBlack()} {
		entrant := t.Entrant(number)
		entrant.Score = points(entrant)
		if game.GetForfeit() && number == loser && !entrant.Paused() {
			entrant.Pause = stored.Pause_PAUSE_ABSENT
		}
	}
}

func points(e *stored.Entrant) uint32 { return WinPoints*e.GetWins() + DrawPoints*e.GetDraws() }

// Free returns the numbers of the entrants who are neither paused nor in a game.
func Free(t *stored.Tournament) (free []uint32) {
	busy := make([]bool, len(t.GetEntrants())+1)
	for _, game := range t.GetPlaying() {
		busy[game.GetWhite()], busy[game.GetBlack()] = true, true
	}
	for i, entrant := range t.GetEntrants() {
		if !busy[i+1] && !entrant.Paused() {
			free = append(free, uint32(i+1))
		}
	}
	return free
}

// Field is what an arena's pairing needs to know of its players, by their ids.
type Field interface {
	// Ready reports whether a player can start a game now.
	Ready(player string) bool
	// Apart reports whether either has blocked the other.
	Apart(a, b string) bool
}

// PairArena pairs the free players of a running arena, each with the nearest below in score.
func PairArena(t *stored.Tournament, field Field, now time.Time, newID func() string) {
	if t.GetHead().GetState() != stored.TournamentRunning || !now.Before(t.GetHead().EndsAt()) {
		return
	}
	free := slices.DeleteFunc(Free(t), func(n uint32) bool { return !field.Ready(t.Entrant(n).GetPlayer()) })
	slices.SortStableFunc(free, func(x, y uint32) int {
		a, b := t.Entrant(x), t.Entrant(y)
		return cmp.Or(cmp.Compare(b.GetScore(), a.GetScore()), cmp.Compare(b.GetRating(), a.GetRating()))
	})
	p := arenaPairing{t, field}
	couples, left := pairOff(p.oddOneLast(free), p.fresh)
	couples, left = p.exchange(couples, left)
	alone := len(t.GetPlaying()) == 0 && len(couples) == 0
	repeats, _ := pairOff(left, func(a, b uint32) bool {
		since := time.UnixMilli(max(t.Entrant(a).GetFreeUnixMs(), t.Entrant(b).GetFreeUnixMs()))
		return p.allowed(a, b) && (alone || now.Sub(since) >= RepeatAfter)
	})
	for _, c := range append(couples, repeats...) {
		white, black := c[1], c[0] // with colours level, the lower placed starts
		if t.Entrant(white).GetWhites() > t.Entrant(black).GetWhites() {
			white, black = black, white
		}
		pair(t, &stored.TournamentGame{Id: newID(), White: white, Black: black})
	}
}

type couple [2]uint32

// pairOff gives each in turn the next who suits them.
func pairOff(numbers []uint32, suits func(a, b uint32) bool) (couples []couple, left []uint32) {
	for rest := slices.Clone(numbers); len(rest) > 0; {
		first := rest[0]
		rest = rest[1:]
		if at := slices.IndexFunc(rest, func(other uint32) bool { return suits(first, other) }); at >= 0 {
			couples = append(couples, couple{first, rest[at]})
			rest = slices.Delete(rest, at, at+1)
		} else {
			left = append(left, first)
		}
	}
	return couples, left
}

type arenaPairing struct {
	t     *stored.Tournament
	field Field
}

func (p arenaPairing) allowed(a, b uint32) bool {
	return !p.field.Apart(p.t.Entrant(a).GetPlayer(), p.t.Entrant(b).GetPlayer())
}

// fresh reports whether two may meet, and have not just done so.
func (p arenaPairing) fresh(a, b uint32) bool {
	return p.t.Entrant(a).GetLastOpponent() != b && p.t.Entrant(b).GetLastOpponent() != a && p.allowed(a, b)
}

// oddOneLast has the one who has waited least sit out of an odd number, or it would always be the lowest.
func (p arenaPairing) oddOneLast(free []uint32) []uint32 {
	if len(free)%2 == 0 {
		return free
	}
	at := 0
	for i, number := range free {
		a, b := p.t.Entrant(number), p.t.Entrant(free[at])
		if cmp.Or(cmp.Compare(a.GetFreeUnixMs(), b.GetFreeUnixMs()), cmp.Compare(gamesOf(a), gamesOf(b))) >= 0 {
			at = i
		}
	}
	odd := free[at]
	return append(slices.Delete(free, at, at+1), odd)
}

func gamesOf(e *stored.Entrant) uint32 { return e.GetWins() + e.GetDraws() + e.GetLosses() }

// exchange finds opponents for two who are left over, by splitting the lowest couple that suits them.
func (p arenaPairing) exchange(couples []couple, left []uint32) ([]couple, []uint32) {
	if len(left) < 2 {
		return couples, left
	}
	for i, c := range slices.Backward(couples) {
		for _, two := range []couple{{left[0], left[1]}, {left[1], left[0]}} {
			if p.fresh(c[0], two[0]) && p.fresh(c[1], two[1]) {
				couples[i] = couple{c[0], two[0]}
				return append(couples, couple{c[1], two[1]}), left[2:]
			}
		}
	}
	return couples, left
}
