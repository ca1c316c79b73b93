package tournament

import (
	"errors"
	"time"
	_ "time/tzdata" // every node must know every zone, whatever its system has
)

// Repeat is how often a schedule holds its tournament.
type Repeat string

// The repeats.
const (
	Hourly Repeat = "hourly"
	Daily  Repeat = "daily"
	Weekly Repeat = "weekly"
)

// Period returns the usual time from one start to the next, or zero for an unknown repeat.
func (r Repeat) Period() time.Duration {
	return map[Repeat]time.Duration{Hourly: time.Hour, Daily: day, Weekly: 7 * day}[r]
}

const day = 24 * time.Hour

// Recurrence is a series of times. Daily and weekly ones keep the time of day
// that From has in its location, when the clocks there change.
type Recurrence struct {
	Repeat Repeat
	From   time.Time
}

// Zone returns the zone with an IANA name, or UTC for "".
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || zone == time.Local { // which can differ between nodes
		return nil, errors.New("a time zone is an IANA name, such as Europe/Berlin")
	}
	return zone, nil
}

// After returns the first time of the series that is later than t.
func (r Recurrence) After(t time.Time) time.Time {
	seconds := int64(r.Repeat.Period() / time.Second)
	// A change of the clocks can put the estimate one ahead.
	for n := max((t.Unix()-r.From.Unix())/seconds-1, 0); ; n++ {
		at := r.From.AddDate(0, 0, int(n)*int(r.Repeat.Period()/day))
		if r.Repeat == Hourly {
			at = time.Unix(r.From.Unix()+n*seconds, int64(r.From.Nanosecond()))
		}
		if at.After(t) {
			return at
		}
	}
}
