package fairy

import core "github.com/rollroom/rollroom/internal/fairy"

// Movement is a compiled XBetza definition.
type Movement core.Movement

func (m *Movement) inner() *core.Movement { return (*core.Movement)(m) }

// ParseMovement compiles a definition such as "ifmnDfmWfceF". An error gives the
// place of the first character that is wrong, unsupported, or one path too many.
func ParseMovement(xbetza string) (*Movement, error) {
	m, err := core.ParseMovement(xbetza)
	return (*Movement)(m), err
}

// WithEnPassantOnJoints returns a copy whose moves can be taken en passant on
// each empty square between two legs. The notation has no way to say so.
func (m *Movement) WithEnPassantOnJoints() *Movement {
	return (*Movement)(m.inner().WithEnPassantOnJoints())
}

// Moves returns each move of the piece on a square once, with no regard for check or promotion.
func (m *Movement) Moves(b *Board, from Square) []Move {
	return movesOf(m.inner().Moves(b.inner(), core.Square(from)))
}

// Diagram draws the movement on 5 to 9 squares each way, forwards being up. Each is one of:
//
//	@  the piece           o  moves or captures    x  takes without stopping
//	m  only moves          c  only captures        X  both o and x
//	i  on its first move   h  past another piece   .  nothing
func (m *Movement) Diagram() (rows []string) { return m.inner().Diagram() }
