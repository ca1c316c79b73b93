package seeks

import (
	"cmp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// clock is a time control that can be compared. The zero value is any clock.
type clock struct{ initialSeconds, incrementSeconds uint32 }

func clockOf(c *pb.TimeControl) clock { return clock{c.GetInitialSeconds(), c.GetIncrementSeconds()} }

// suits reports whether two seekers can both have the clock that they asked for.
func (c clock) suits(other clock) bool { return c == other || c == clock{} || other == clock{} }

func (c clock) compare(other clock) int {
	return cmp.Or(cmp.Compare(c.initialSeconds, other.initialSeconds), cmp.Compare(c.incrementSeconds, other.incrementSeconds))
}
