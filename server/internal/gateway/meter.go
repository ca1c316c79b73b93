package gateway

import (
	"golang.org/x/time/rate"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// A flood is an excess of over floodRate times the limit, beyond a burst of
// floodBurst times the limit. A stuck key is refused; only a flood is cut off.
const (
	floodRate  = 4
	floodBurst = 10
)

// meter measures a socket's messages. A nil meter allows everything.
type meter struct {
	allowed, excess *rate.Limiter
}

func newMeter(perSecond int) *meter {
	if perSecond <= 0 {
		return nil
	}
	return &meter{
		allowed: rate.NewLimiter(rate.Limit(perSecond), perSecond),
		excess:  rate.NewLimiter(rate.Limit(floodRate*perSecond), floodBurst*perSecond),
	}
}

// withinRate counts a message, and closes the socket on a flood.
func (s *socket) withinRate() bool {
	if s.meter == nil || s.meter.allowed.Allow() {
		return true
	}
	if !s.meter.excess.Allow() {
		s.Close(pb.CloseCode_CLOSE_CODE_OVER_LIMIT, "too many messages")
	}
	return false
}
