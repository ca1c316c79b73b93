package judge

import (
	"encoding/binary"
	"math/bits"

	"github.com/rollroom/rollroom/bot/internal/rows"
	"github.com/rollroom/rollroom/engine"
)

// The large network's inputs are a constant, both sides' measures, and then both sides' placements.
// A piece is placed three ways: on the board, seen from the other king, and seen from its own.
const (
	// ConstantInput has the value Constant, which lets a row of small weights be a large bias.
	ConstantInput = 0
	Constant      = 8

	// Measured is how many measures there are. Their inputs follow the constant.
	Measured = 2 * (basicMeasures + finerMeasures)

	onBoard       = kinds * 64
	nearTheirKing = kinds * 9 * 9
	nearOurKing   = kinds * 7 * 7
	sidePlaces    = onBoard + nearTheirKing + nearOurKing

	// LargeInputs is how many numbers describe a board to the large network.
	LargeInputs = 1 + Measured + 2*sidePlaces

	// MostChanges bounds the terms that lead from one survey to another.
	MostChanges = 1 + Measured + 2*3*64
)

// Survey describes a board to the large network. In the zero value every input is 0.
type Survey struct {
	armies   [2]army // each playing upwards
	measures [Measured]uint8
	strikes  rollSet
}

// Take replaces the survey with that of b.
func (s *Survey) Take(b *Board) {
	var sides [2]offence
	b.offences(&sides)
	for i := range sides {
		measures := s.measures[i*Measured/2:]
		sides[i].measure((*[basicMeasures]uint8)(measures), &sides[1-i])
		sides[i].measureFiner((*[finerMeasures]uint8)(measures[basicMeasures:]), &sides[1-i])
		s.armies[i] = sides[i].us
	}
	s.strikes = sides[0].strikes
}

// Danger estimates how many ordered rolls let the mover capture the king.
func (s *Survey) Danger() int { return s.strikes.ways() }

// SafeShare returns what share of the rolls that capture no king hold two dice. The second may be 0, for any.
func (s *Survey) SafeShare(a, b engine.Kind) float32 {
	rolls := holding[a-1][(b+anyDie)%(kinds+1)][anyDie] &^ s.strikes
	return float32(rolls.ways()) / float32(max(1, OrderedRolls-s.Danger()))
}

// ChangesSince appends what must be added to the inputs of an earlier survey to get these.
// Turns of one roll leave similar boards, so that is far fewer terms than the inputs.
func (s *Survey) ChangesSince(earlier *Survey, terms []rows.Term) []rows.Term {
	if earlier.armies[0][king] == 0 {
		terms = append(terms, rows.Term{Row: ConstantInput, Factor: Constant})
	}
	for word := 0; word < Measured; word += 8 {
		changed := binary.LittleEndian.Uint64(s.measures[word:]) ^ binary.LittleEndian.Uint64(earlier.measures[word:])
		for changed != 0 {
			bit := bits.TrailingZeros64(changed) & 56
			changed &^= 0xff << bit
			i := word + bit/8
			terms = append(terms, rows.Term{Row: uint16(1 + i), Factor: int16(s.measures[i]) - int16(earlier.measures[i])})
		}
	}
	kingMoved := -uint64(some(s.armies[0][king] ^ earlier.armies[0][king] | (s.armies[1][king] ^ earlier.armies[1][king])))
	for side := range s.armies {
		for kind := range kinds {
			was, is := earlier.armies[side][kind], s.armies[side][kind]
			if changed := was ^ is | kingMoved; changed != 0 {
				terms = earlier.place(terms, side, kind, was&changed, -1)
				terms = s.place(terms, side, kind, is&changed, 1)
			}
		}
	}
	return terms
}

// place appends the inputs of some pieces. Each view is mirrored so that its king is on the right wing.
func (s *Survey) place(terms []rows.Term, side, kind int, squares uint64, factor int16) []rows.Term {
	ours, theirs := first(s.armies[side][king]), first(s.armies[1-side][king])^56
	ourMirror, theirMirror := 7*(^ours>>2&1), 7*(^theirs>>2&1)
	base := 1 + Measured + side*sidePlaces
	for ; squares != 0; squares &= squares - 1 {
		square := first(squares)
		ranks, files := offset(square^theirMirror, theirs^theirMirror)
		terms = append(terms,
			rows.Term{Row: uint16(base + 64*kind + (square ^ ourMirror)), Factor: factor},
			rows.Term{Row: uint16(base + onBoard + 81*kind + 9*within(ranks+5, 9) + within(files+5, 9)), Factor: factor})
		if ranks, files := offset(square^ourMirror, ours^ourMirror); uint(ranks+3) < 7 && uint(files+3) < 7 && kind != king {
			terms = append(terms, rows.Term{Row: uint16(base + onBoard + nearTheirKing + 49*kind + 7*(ranks+3) + files + 3), Factor: factor})
		}
	}
	return terms
}

func offset(square, from int) (ranks, files int) { return square>>3 - from>>3, square&7 - from&7 }

func within(index, length int) int { return max(0, min(index, length-1)) }
