package stored

import pb "github.com/rollroom/rollroom/proto/rollroom/v1"

// Seat returns a side's seat. It is nil if there is no booking, or no such side.
func (x *Booking) Seat(side pb.Side) *BookedSeat {
	switch side {
	case pb.Side_SIDE_WHITE:
		return x.GetWhite()
	case pb.Side_SIDE_BLACK:
		return x.GetBlack()
	default:
		return nil
	}
}

// SideOf returns the side whose seat names a player, if one does.
func (x *Booking) SideOf(player string) pb.Side {
	switch player {
	case "":
	case x.GetWhite().GetPlayer():
		return pb.Side_SIDE_WHITE
	case x.GetBlack().GetPlayer():
		return pb.Side_SIDE_BLACK
	}
	return pb.Side_SIDE_UNSPECIFIED
}

// Players returns the ids that the seats name.
func (x *Booking) Players() (named []string) {
	for _, player := range [...]string{x.GetWhite().GetPlayer(), x.GetBlack().GetPlayer()} {
		if player != "" {
			named = append(named, player)
		}
	}
	return named
}
