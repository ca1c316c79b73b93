package screens

import (
	"fmt"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// timeControls are generous, because a turn takes about nine presses of a remote.
var timeControls = []*pb.TimeControl{
	{InitialSeconds: 3 * 60, IncrementSeconds: 2},
	{InitialSeconds: 5 * 60, IncrementSeconds: 3},
	{InitialSeconds: 10 * 60, IncrementSeconds: 10},
}

var usualControl = timeControls[1]

// controlName is the usual short form, such as "5+3".
func controlName(c *pb.TimeControl) string {
	return fmt.Sprintf("%.3g+%d", float64(c.GetInitialSeconds())/60, c.GetIncrementSeconds())
}

func controlText(c *pb.TimeControl) text.Text { return say("clock.control", controlName(c)) }

func sameControl(a, b *pb.TimeControl) bool {
	return a.GetInitialSeconds() == b.GetInitialSeconds() && a.GetIncrementSeconds() == b.GetIncrementSeconds()
}

// controlNamed returns the time control with that name, or else the usual one.
func controlNamed(name string) *pb.TimeControl {
	for _, control := range timeControls {
		if controlName(control) == name {
			return control
		}
	}
	return usualControl
}
