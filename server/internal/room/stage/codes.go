package stage

import (
	"errors"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// ShortCodeLength is how many digits a code has while few are in use.
const ShortCodeLength = 6

// ErrCodeGoesOn is joined to the refusal of six digits that may be the start of a longer code.
var ErrCodeGoesOn = errors.New("the code may have more digits")

// CodeLength returns how many digits a code has that begins so. A code that release 1
// gave out has six, however it begins.
func CodeLength(start string) int {
	switch {
	case strings.HasPrefix(start, "8"):
		return 9
	case strings.HasPrefix(start, "9"):
		return 12
	default:
		return ShortCodeLength
	}
}

// CodeLife is how long after a game's creation its code leads to it.
const CodeLife = 24 * time.Hour

// OpenSeatPatience is how long after its creation a game that still has an open seat is aborted.
const OpenSeatPatience = time.Hour

// SpectatorCode returns a code that cannot take a seat. It is empty if the game's only code can.
func (s Summary) SpectatorCode() string {
	if s.WatchCode != "" || s.Setup.GetMode() == pb.Mode_MODE_ONLINE && (s.White == nil || s.Black == nil) {
		return s.WatchCode
	}
	return s.Code
}

// WithCodeFor returns the scene itself, or for a host who waits for a player, a
// copy whose table has the code that takes the open seat.
func (s *Scene) WithCodeFor(player string) *Scene {
	if s.Table.GetPhase() != pb.Phase_PHASE_WAITING || s.Booking != nil || s.White.Player() != player && s.Black.Player() != player {
		return s
	}
	own := *s
	own.Table = proto.CloneOf(s.Table)
	own.Table.Code = s.Code
	own.Encode()
	return &own
}
