package seeks

import (
	"math"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// keptApart is how long two players are not paired after one has aborted their game.
	keptApart = 3 * time.Minute
	// firstFor is how long the other can go back to the head of the queue.
	firstFor = time.Minute
	// maxPartings are remembered for one player.
	maxPartings = 16

	// An abort holds its player back for firstHold, doubled for each earlier one.
	// Those count half as much after every strikeHalfLife.
	firstHold      = 10 * time.Second
	longestHold    = 10 * time.Minute
	strikeHalfLife = 6 * time.Hour
)

// LetDown reports whether a game was a quick match that the player's opponent never
// played. It is known once the game is settled, and the player is notified then.
// A search that begins within a minute of that game's end goes to the head of the queue.
func LetDown(profile *stored.Profile, game string) bool { return parting(profile, game).GetLetDown() }

func parting(profile *stored.Profile, game string) *stored.Parting {
	for _, p := range profile.GetConduct().GetPartings() {
		if p.GetGame() == game {
			return p
		}
	}
	return nil
}

// describe copies into a ticket what the pairer must know of its player's profile.
func describe(t *stored.Ticket, profile *stored.Profile, now time.Time) {
	conduct := profile.GetConduct()
	t.Avoids, t.WhitesAhead, t.HeldUnixMs = fingerprints(profile.GetBlocked()), whitesAhead(profile), 0
	if conduct.GetStrikes() > 0 {
		t.HeldUnixMs = conduct.GetStruckUnixMs() + holdFor(conduct.GetStrikes()).Milliseconds()
	}
	t.Partings = slices.DeleteFunc(slices.Clone(conduct.GetPartings()), func(p *stored.Parting) bool {
		return now.Sub(time.UnixMilli(p.GetUnixMs())) >= keptApart
	})
	if latest := last(t.Partings, 1); len(latest) > 0 {
		t.First = latest[0].GetLetDown() && t.GetSinceUnixMs()-latest[0].GetUnixMs() < firstFor.Milliseconds()
	}
}

func holdFor(strikes float64) time.Duration {
	seconds := min(firstHold.Seconds()*math.Exp2(strikes-1), longestHold.Seconds())
	return time.Duration(math.Round(seconds)) * time.Second
}

// whitesAhead is twice the surplus of White in a player's history of online games.
// The latest adds one for its colour, so that players who are level alternate.
func whitesAhead(profile *stored.Profile) (ahead int32) {
	weight := int32(3)
	for _, game := range profile.GetHistory() {
		if game.GetMode() != pb.Mode_MODE_ONLINE {
			continue
		}
		if game.GetSide() == pb.Side_SIDE_WHITE {
			ahead += weight
		} else {
			ahead -= weight
		}
		weight = 2
	}
	return ahead
}
