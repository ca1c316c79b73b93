package cursor

// Direction is an arrow. It points the same way on the screen however the board is turned.
type Direction uint8

// The arrows, in the order that a route tries them.
const (
	Up Direction = iota
	Down
	Left
	Right

	directions = 4
)

// String returns "up", "down", "left" or "right", or "-" for any other value.
func (d Direction) String() string {
	if d >= directions {
		return "-"
	}
	return [directions]string{"up", "down", "left", "right"}[d]
}

// offset measures the way between two points along the arrow and across it.
func (d Direction) offset(from, to point) (ahead, aside int) {
	dx, dy := to.x-from.x, to.y-from.y
	switch d {
	case Up:
		return dy, abs(dx)
	case Down:
		return -dy, abs(dx)
	case Left:
		return -dx, abs(dy)
	default:
		return dx, abs(dy)
	}
}
