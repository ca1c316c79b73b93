package stage

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Scene is everything about a table, but for the focus, that a device needs to
// draw it. All viewers share one, so nobody may change it.
type Scene struct {
	Summary
	Stamp Stamp
	At    time.Time // when the table's times were read
	// Table is what every viewer may see. Frames take theirs from TableFor.
	Table *pb.Table
	// Encoded is a View that holds only Table, so that it is encoded once for all.
	Encoded protoreflect.RawFields
	// Outlook is for spectators alone. It is nil while there are none.
	Outlook *Outlook
	// Table and Encoded with the outlook in them.
	watched        *pb.Table
	watchedEncoded protoreflect.RawFields

	Seats    [2]SeatScene
	Awaited  pb.Side // whose input the game waits for
	Advancer pb.Side // whose OK rolls or hands over
	Rematch  bool    // one has been agreed
	Settled  *stored.Settled

	Choices     []*pb.Choice // as everyone sees them
	Steering    []*pb.Choice // the same with the arrows' targets, for the mover
	Options     []string
	CanBack     bool // Back has a choice to undo
	AutoPending bool
	Flipped     bool     // for the mover
	Hint        *pb.Text // the action that the mover has been advised to play

	Study *review.Study // nil unless this is a review
}

// SeatScene is what one seat may do.
type SeatScene struct {
	Device    string
	Offers    []pb.OfferKind
	Declined  pb.OfferKind // an offer of its own that was just turned down
	Claim     bool
	Rolled    bool
	WantsSeed bool
	MayHint   bool
	// TimeGivenBack is the side whose clock an outage stopped, while that is news to this seat.
	TimeGivenBack pb.Side
}

// Seat returns side's part of the scene.
func (s *Scene) Seat(side pb.Side) *SeatScene { return &s.Seats[side-games.White] }

// Player returns who sits at side.
func (s *Scene) Player(side pb.Side) *pb.Player {
	if side == games.Black {
		return s.Table.GetBlack()
	}
	return s.Table.GetWhite()
}

// May reports whether the seat can make that offer now.
func (s *SeatScene) May(kind pb.OfferKind) bool { return slices.Contains(s.Offers, kind) }

// TableFor returns the table as a device may see it, and a View of only that, encoded.
func (s *Scene) TableFor(device string) (*pb.Table, protoreflect.RawFields) {
	if s.Outlook == nil || device == s.Seats[0].Device || device == s.Seats[1].Device {
		return s.Table, s.Encoded
	}
	return s.watched, s.watchedEncoded
}

// Encode encodes Table, once for the players and once for all spectators.
func (s *Scene) Encode() {
	s.Encoded = encodeTable(s.Table)
	s.encodeOutlook()
}

// Decode fills Table from Encoded, in a scene that has come from another node.
func (s *Scene) Decode() error {
	view := &pb.View{}
	if err := proto.Unmarshal(s.Encoded, view); err != nil {
		return err
	}
	s.Table = view.GetTable()
	if outlook := takeOutlook(s.Table); outlook != nil { // release 1 sends it to everyone
		s.Outlook, s.Encoded = outlook, encodeTable(s.Table)
	}
	s.encodeOutlook()
	return nil
}

func (s *Scene) encodeOutlook() {
	if s.Outlook != nil {
		s.watched = s.Outlook.addedTo(s.Table)
		s.watchedEncoded = encodeTable(s.watched)
	}
}

func encodeTable(table *pb.Table) protoreflect.RawFields {
	encoded, err := proto.Marshal(&pb.View{Table: table})
	if err != nil {
		panic(err) // only invalid UTF-8 fails, and every text came through protobuf
	}
	return encoded
}

// Paused returns a copy of the scene that says so, with its clocks and countdowns stopped.
func (s *Scene) Paused(now time.Time) *Scene {
	paused := *s
	paused.At, paused.Table = now, proto.CloneOf(s.Table)
	paused.Table.Paused = true
	for _, side := range games.Sides {
		player := paused.Player(side)
		player.ClaimInMs = nil
		if clock := player.GetClock(); clock.GetRunning() {
			clock.LeftMs -= min(clock.GetLeftMs(), uint32(max(now.Sub(s.At), 0).Milliseconds()))
			clock.Running = false
		}
	}
	paused.Encode()
	return &paused
}
