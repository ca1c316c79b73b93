package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// terms are what a game was created with. No later event changes them.
type terms struct {
	id        string
	created   *stored.Created
	setup     *stored.Setup
	createdAt time.Time
}

func (t *terms) online() bool { return t.setup.GetMode() == pb.Mode_MODE_ONLINE }

func (t *terms) hotSeat() bool { return t.setup.GetMode() == pb.Mode_MODE_HOT_SEAT }

func (t *terms) lesson() bool { return t.setup.GetLesson() > 0 }

func (t *terms) inTournament() bool { return t.setup.GetTournament() != "" }

// booking is nil unless the operator has arranged the match.
func (t *terms) booking() *stored.Booking { return t.created.GetBooking() }
