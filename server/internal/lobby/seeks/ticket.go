package seeks

import (
	"hash/crc32"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// maxDeclined opponents are remembered for one ticket.
const maxDeclined = 32

// started reports whether a ticket's game exists.
func started(t *stored.Ticket) bool { return t.GetExpiresUnixMs() != 0 }

// lapsed reports whether a ticket's game has waited long enough for its player.
func lapsed(t *stored.Ticket, now time.Time) bool {
	return started(t) && t.GetExpiresUnixMs() <= now.UnixMilli()
}

// placeOf returns what is kept of a ticket whose player has lost the connection. With no
// occupant it is not in the queue, and only gives the player's next ticket its standing.
func placeOf(t *stored.Ticket) *stored.Ticket {
	return &stored.Ticket{SinceUnixMs: t.GetSinceUnixMs(), Declined: t.GetDeclined(), MissedUnixMs: t.GetMissedUnixMs()}
}

// vacant reports whether there is no ticket, or only its place.
func vacant(t *stored.Ticket) bool { return t.GetOccupant() == nil }

// undecided reports whether a ticket has a proposal that its player has yet to answer.
func undecided(t *stored.Ticket) bool {
	return t.GetPairing().GetDeadlineUnixMs() != 0 && !t.GetAccepted()
}

func heldUntil(t *stored.Ticket) (unixMs int64) { return max(t.GetHeldUnixMs(), t.GetMissedUnixMs()) }

// opponent returns the other player of a ticket's pairing.
func opponent(t *stored.Ticket) *stored.Occupant {
	if t.GetPairing().GetWhite().Player() == t.GetOccupant().Player() {
		return t.GetPairing().GetBlack()
	}
	return t.GetPairing().GetWhite()
}

// unpair returns a ticket to its place.
func unpair(t *stored.Ticket) { t.Pairing, t.Accepted, t.Refusal = nil, false, nil }

// decline is unpair that keeps the same two from being proposed again.
func decline(t *stored.Ticket) {
	t.Declined = last(append(t.Declined, fingerprint(opponent(t))), maxDeclined)
	unpair(t)
}

// fingerprint stands for a player in another's ticket. Two that collide are merely both avoided.
func fingerprint(player *stored.Occupant) uint32 { return crc32.ChecksumIEEE([]byte(player.Player())) }

// fingerprints returns them sorted.
func fingerprints(players []*stored.Occupant) (all []uint32) {
	for _, player := range players {
		all = append(all, fingerprint(player))
	}
	slices.Sort(all)
	return all
}

func last[T any](all []T, count int) []T { return all[max(len(all)-count, 0):] }

func blocks(t, other *stored.Ticket) bool {
	if len(t.GetAvoids()) == 0 {
		return false
	}
	_, found := slices.BinarySearch(t.GetAvoids(), fingerprint(other.GetOccupant()))
	return found
}

func declined(t, other *stored.Ticket) bool {
	return len(t.GetDeclined()) > 0 && slices.Contains(t.GetDeclined(), fingerprint(other.GetOccupant()))
}

// apartUntil returns when an aborted game stops keeping two apart, or zero.
func apartUntil(t, other *stored.Ticket) (unixMs int64) {
	for _, p := range t.GetPartings() {
		if p.Opponent != nil && p.GetOpponent() == fingerprint(other.GetOccupant()) {
			unixMs = p.GetUnixMs() + keptApart.Milliseconds()
		}
	}
	return unixMs
}
