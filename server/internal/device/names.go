package device

import "strings"

// A name can take 96 bytes, and a text holds it twice. Cut to these lengths, a
// screen full of names still fits in a frame, and Latin ones stay whole.
const (
	nameBytes       = 48
	pairedNameBytes = 24 // in a list with two on each row
)

// clip cuts a name to at most limit bytes.
func clip(name string, limit int) string {
	const ellipsis = "…"
	if len(name) <= limit {
		return name
	}
	return strings.ToValidUTF8(name[:limit-len(ellipsis)], "") + ellipsis
}
