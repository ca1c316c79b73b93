package archive

import (
	"errors"
	"strings"
	"time"
)

// EndTime is when a game ended. It is written in RFC 3339.
type EndTime struct{ time.Time }

// UnmarshalJSON also takes a space before the hour and an offset with no colon, as databases write them.
func (e *EndTime) UnmarshalJSON(text []byte) error {
	quoted := strings.Replace(string(text), " ", "T", 1)
	if e.Time.UnmarshalJSON([]byte(quoted)) == nil {
		return nil
	}
	var err error
	if e.Time, err = time.Parse(`"2006-01-02T15:04:05Z0700"`, quoted); err != nil {
		return errors.New(`"endedAt" must be a time with its zone, such as "2026-03-01T18:30:00Z"`)
	}
	return nil
}
