package player

import (
	"hash/crc32"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	rivalryLasts = day
	maxRivals    = 200
)

// meet notes an opponent in a rated game, and reports whether the two have met in the
// last day. The history cannot tell, as quick games on one remote would empty it. Past
// maxRivals in a day every game is a repeat, so the list cannot be emptied either.
func meet(p *stored.Profile, opponent string, at time.Time) (repeat bool) {
	p.Rivals = slices.DeleteFunc(p.Rivals, func(r *stored.Rival) bool { return at.Sub(time.UnixMilli(r.GetUnixMs())) >= rivalryLasts })
	hash := crc32.ChecksumIEEE([]byte(opponent))
	if len(p.Rivals) >= maxRivals || slices.ContainsFunc(p.Rivals, func(r *stored.Rival) bool { return r.GetPlayer() == hash }) {
		return true
	}
	p.Rivals = append(p.Rivals, &stored.Rival{Player: hash, UnixMs: at.UnixMilli()})
	return false
}
