package games

// What a bot makes of its chance of winning.
const (
	DrawsBelow = 0.45
	// TakesAbove is where playing on for twice the stake costs less than giving up.
	TakesAbove = 0.25
	// DoublesAbove is just before the opponent should decline.
	DoublesAbove = 0.70
)
