package stage

// Phrase is one of the fixed things that a player can say. Zero is none.
type Phrase uint8

// The phrases. Their numbers cross between nodes: add new ones at the end.
const (
	GoodLuck Phrase = iota + 1
	NiceMove
	Unlucky
	Oops
	GoodGame
	Thanks

	LastPhrase = Thanks
)
