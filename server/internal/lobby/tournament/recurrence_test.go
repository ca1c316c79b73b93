package tournament

import (
	"testing"
	"time"
)

func TestARecurrenceKeepsToTheClocksOfItsZone(t *testing.T) {
	berlin, err := Zone("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	parse := func(text string) time.Time {
		at, err := time.Parse(time.RFC3339, text)
		if err != nil {
			t.Fatal(err)
		}
		return at.In(berlin)
	}
	for name, c := range map[string]struct {
		repeat            Repeat
		from, after, want string
	}{
		"before the first":        {Weekly, "2027-03-23T19:00:00+01:00", "2027-01-01T00:00:00Z", "2027-03-23T19:00:00+01:00"},
		"into summer":             {Weekly, "2027-03-23T19:00:00+01:00", "2027-03-23T19:00:00+01:00", "2027-03-30T19:00:00+02:00"},
		"into winter":             {Daily, "2027-06-01T19:00:00+02:00", "2027-10-31T18:30:00+01:00", "2027-10-31T19:00:00+01:00"},
		"a time that is skipped":  {Daily, "2027-03-01T02:30:00+01:00", "2027-03-27T12:00:00Z", "2027-03-28T03:30:00+02:00"},
		"the day after that":      {Daily, "2027-03-01T02:30:00+01:00", "2027-03-28T12:00:00Z", "2027-03-29T02:30:00+02:00"},
		"a time that comes twice": {Daily, "2027-10-01T02:30:00+02:00", "2027-10-31T02:30:00+01:00", "2027-11-01T02:30:00+01:00"},
		"an hour that does":       {Hourly, "2027-10-01T00:15:00+02:00", "2027-10-31T02:15:00+02:00", "2027-10-31T02:15:00+01:00"},
		"from centuries ago":      {Hourly, "1500-01-01T00:15:00Z", "2027-01-01T10:20:00Z", "2027-01-01T11:15:00Z"},
	} {
		if got := (Recurrence{c.repeat, parse(c.from)}).After(parse(c.after)); !got.Equal(parse(c.want)) {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}
