package cursor

// Board is a board as a player sees it. Files and Ranks are at most 12.
// Square a1 is at the bottom left of the screen, or at the top right if Flipped.
type Board struct {
	Files, Ranks int8
	Flipped      bool
}

// Contains reports whether s is on the board.
func (b Board) Contains(s Square) bool {
	return s.File >= 0 && s.File < b.Files && s.Rank >= 0 && s.Rank < b.Ranks
}

// Seed is where the cursor starts a game: the middle of the second row from the
// bottom of the screen, which in chess is e2, or e7 when flipped.
func (b Board) Seed() Square {
	rank := min(1, b.Ranks-1)
	if b.Flipped {
		rank = b.Ranks - 1 - rank
	}
	return Square{File: b.Files / 2, Rank: rank}
}

// point is a place on the screen: x grows to the right and y upwards.
type point struct{ x, y int }

func (b Board) point(s Square) point {
	if b.Flipped {
		return point{int(b.Files) - 1 - int(s.File), int(b.Ranks) - 1 - int(s.Rank)}
	}
	return point{int(s.File), int(s.Rank)}
}

// readingOrder grows from the top of the screen down, and in a row from the left. It fits a byte.
func (p point) readingOrder() int { return (maxSide-1-p.y)*maxSide + p.x }
