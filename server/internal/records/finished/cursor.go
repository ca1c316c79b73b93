package finished

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// ErrCursor refuses a text that no page gave.
var ErrCursor = errors.New("the cursor is not one that a list of games gave")

// latestMs is the end of the year 9999.
const latestMs = 253_402_300_799_999

// Cursor is a place in a list of games, which runs by end time and then by id, both
// descending. It holds while games come and go. The zero value is the list's start.
type Cursor struct {
	UnixMs int64
	ID     string
}

// CursorOf returns the place of an entry.
func CursorOf(entry *stored.Entry) Cursor { return Cursor{entry.GetUnixMs(), entry.GetId()} }

// IsZero reports whether c is the list's start.
func (c Cursor) IsZero() bool { return c == Cursor{} }

// Bound returns c, or for the zero value a place that is before every game.
func (c Cursor) Bound() Cursor { return cmp.Or(c, Cursor{UnixMs: latestMs}) }

func (c Cursor) compare(other Cursor) int {
	return cmp.Or(cmp.Compare(other.UnixMs, c.UnixMs), cmp.Compare(other.ID, c.ID))
}

// String returns an opaque text that is safe in a URL. It is empty for the zero value.
func (c Cursor) String() string {
	if c.IsZero() {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%d %s", c.UnixMs, c.ID))
}

// ParseCursor is the reverse of String.
func ParseCursor(text string) (Cursor, error) {
	if text == "" {
		return Cursor{}, nil
	}
	plain, badText := base64.RawURLEncoding.DecodeString(text)
	digits, id, _ := strings.Cut(string(plain), " ")
	unixMs, badTime := strconv.ParseInt(digits, 10, 64)
	if badText != nil || badTime != nil || unixMs < 0 || unixMs > latestMs || !lobby.IsID(id) {
		return Cursor{}, ErrCursor
	}
	return Cursor{unixMs, id}, nil
}
