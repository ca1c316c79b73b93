package load

import (
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Ledger is what the players of an arena saw on their own screens, which owes
// nothing to the tournament's bookkeeping. It is safe for concurrent use.
type Ledger struct {
	// Waits has, for each game, the time from when both of its players were free until both had its board.
	Waits Times
	// LaterWaits leaves out the games that were the first of both players, who all enter at once.
	LaterWaits Times

	mu      sync.Mutex
	players map[string]*career
	games   map[string]*sighting
}

// Tally is how a player's games have ended. An aborted game is not in it.
type Tally struct{ Wins, Draws, Losses int }

type career struct {
	entered time.Time
	game    *sighting // the latest
}

// sighting is what has been seen of one game.
type sighting struct {
	players map[pb.Side]string
	// bothFree is when the later of its players entered, or finished their game before.
	bothFree time.Time
	later    bool // one of its players had had a game before
	// lastLive is when a player last saw it unfinished, and ended when one first saw its result.
	lastLive, ended time.Time
	result          *pb.Result
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{players: map[string]*career{}, games: map[string]*sighting{}}
}

func (l *Ledger) enter(player string, at time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.players[player] = &career{entered: at}
}

func (l *Ledger) see(player string, side pb.Side, table *pb.Table, at time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	who, game := l.players[player], l.games[table.GetGame()]
	if game == nil {
		game = &sighting{players: map[pb.Side]string{}}
		l.games[table.GetGame()] = game
	}
	if game.players[side] == "" {
		if free := who.freeSince(); free.After(game.bothFree) {
			game.bothFree = free
		}
		game.later = game.later || who.game != nil
		if game.players[side], who.game = player, game; len(game.players) == 2 {
			l.Waits.Add(at.Sub(game.bothFree))
			if game.later {
				l.LaterWaits.Add(at.Sub(game.bothFree))
			}
		}
	}
	switch {
	case game.result != nil:
	case table.GetResult() != nil:
		game.result, game.ended = table.GetResult(), at
	default:
		game.lastLive = at
	}
}

// freeSince errs on the early side, so that no wait is made to look shorter.
func (c *career) freeSince() time.Time {
	switch {
	case c.game == nil:
		return c.entered
	case c.game.result == nil:
		return c.game.lastLive
	default:
		return c.game.ended
	}
}

// Tallies returns every player's tally, and how many games those come from.
func (l *Ledger) Tallies() (_ map[string]Tally, games int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	tallies := map[string]Tally{}
	for player := range l.players {
		tallies[player] = Tally{}
	}
	for _, game := range l.games {
		if game.result == nil || game.result.GetEnding() == pb.Ending_ENDING_ABORTED {
			continue
		}
		games++
		for side, player := range game.players {
			tally := tallies[player]
			switch game.result.GetWinner() {
			case side:
				tally.Wins++
			case pb.Side_SIDE_UNSPECIFIED:
				tally.Draws++
			default:
				tally.Losses++
			}
			tallies[player] = tally
		}
	}
	return tallies, games
}

// Unpaired returns how many players have had no game.
func (l *Ledger) Unpaired() (count int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, who := range l.players {
		if who.game == nil {
			count++
		}
	}
	return count
}
