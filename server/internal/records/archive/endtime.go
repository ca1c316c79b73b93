package archive

import (
	"bytes"
	"fmt"
	"strings"
	"time"
)

// EndTime is when a game ended. It is written in RFC 3339.
type EndTime struct{ time.Time }

// UnmarshalJSON also takes a space before the hour and an offset with no colon, as databases write them.
func (e *EndTime) UnmarshalJSON(text []byte) error {
	quoted := strings.Replace(string(text), " ", "T", 1)
	err := e.Time.UnmarshalJSON([]byte(quoted))
	if err != nil {
		e.Time, err = time.Parse(`"2006-01-02T15:04:05Z0700"`, quoted)
	}
	if err == nil {
		_, err = e.MarshalJSON() // the parser takes offsets, such as +24:00, that cannot be written
	}
	if err != nil {
		return fmt.Errorf(`"endedAt" must be a time with its zone, such as "2026-03-01T18:30:00Z", not %.40q`, bytes.Trim(text, `"`))
	}
	return nil
}
