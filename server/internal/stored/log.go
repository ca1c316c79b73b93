package stored

// Occupants returns those whom an event seats, or copies into a review.
func (x *Event) Occupants() []*Occupant {
	if seated := x.GetSeated(); seated != nil {
		return []*Occupant{seated.GetOccupant()}
	}
	if script := x.GetReviewOpened().GetScript(); script != nil {
		return []*Occupant{script.GetWhite(), script.GetBlack()}
	}
	return nil
}

// PlayersIn returns the ids of the players whom events name, a review's viewer included. One can come twice.
func PlayersIn(events []*Event) (players []string) {
	for _, event := range events {
		if viewer := event.GetReviewOpened().GetViewer(); viewer != "" {
			players = append(players, viewer)
		}
		for _, occupant := range event.Occupants() {
			players = append(players, occupant.Players()...)
		}
	}
	return players
}
