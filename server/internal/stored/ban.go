package stored

import "time"

// BannedAt reports whether a ban keeps the player from playing at that time.
func (p *Profile) BannedAt(now time.Time) bool { return now.UnixMilli() < p.GetBan().GetUntilUnixMs() }

// Until returns when the ban ends.
func (b *Ban) Until() time.Time { return time.UnixMilli(b.GetUntilUnixMs()).UTC() }
