package fairy

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxDefinition is the most bytes that a variant's definition can have.
const MaxDefinition = 8 << 10

const (
	maxKinds      = 16
	maxPromotions = 7
	maxName       = 24
	maxAbout      = 160
	maxValue      = 100
)

var boardSize = regexp.MustCompile(`^(\d{1,3}) ?[xX×] ?(\d{1,3})$`)

// ParseVariant reads a definition in the format of docs/variants.md. An error names its line.
func ParseVariant(text string) (*Variant, error) {
	if len(text) > MaxDefinition {
		return nil, fmt.Errorf("a definition has at most %d KiB", MaxDefinition>>10)
	}
	sections, err := readSections(text)
	if err != nil {
		return nil, err
	}
	v := &Variant{}
	head, pieces := sections[0], sections[1:]
	if err := v.readHead(head); err != nil {
		return nil, err
	}
	for _, s := range pieces {
		if err := v.readKind(s); err != nil {
			return nil, err
		}
	}
	royal := head.get("royal", "K")
	if v.royal, err = v.defined(royal, royal.value); err != nil {
		return nil, err
	}
	for i, s := range pieces {
		if err := v.readPromotions(v.Kinds[i], s.get("promotes", "")); err != nil {
			return nil, err
		}
	}
	if err := v.readStart(head.get("start", "")); err != nil {
		return nil, err
	}
	return v, nil
}

func readWords(s section) (name, about string, _ error) {
	n, a := s.get("name", ""), s.get("about", "")
	return n.value, a.value, cmp.Or(s.need("name"), n.atMost(maxName), a.atMost(maxAbout))
}

func (v *Variant) readHead(head section) (err error) {
	if v.Name, v.About, err = readWords(head); err != nil {
		return err
	}
	if v.mateWins, err = head.get("win", "mate").either("mate", "capture"); err != nil {
		return err
	}
	size := head.get("size", "8x8")
	sides := boardSize.FindStringSubmatch(size.value)
	if sides == nil {
		return size.errorf("size is files by ranks, such as 10x8, not %.24q", size.value)
	}
	files, _ := strconv.Atoi(sides[1])
	ranks, _ := strconv.Atoi(sides[2])
	board, err := NewBoard(files, ranks)
	if err != nil {
		return size.errorf("%w", err)
	}
	v.start.board = *board
	zone := head.get("promotion_ranks", "1")
	if v.promotionRanks, _ = strconv.Atoi(zone.value); v.promotionRanks < 1 || v.promotionRanks > ranks/2 {
		return zone.errorf("promotion_ranks is a number from 1 to %d", ranks/2)
	}
	return head.need("start")
}

func (v *Variant) readKind(s section) (err error) {
	piece, ok := kindOf(s.title.value)
	switch {
	case !ok:
		return s.title.errorf("a piece's section is named by its one letter, as in [P], not [%.24s]", s.title.value)
	case v.Kind(piece) != nil:
		return s.title.errorf("there is already a piece %c", piece.Letter())
	case len(v.Kinds) == maxKinds:
		return s.title.errorf("a variant has at most %d kinds of piece", maxKinds)
	}
	kind := &Kind{Letter: piece.Letter()}
	if kind.Name, kind.About, err = readWords(s); err != nil {
		return err
	}
	if slices.ContainsFunc(v.Kinds, func(k *Kind) bool { return strings.EqualFold(k.Name, kind.Name) }) {
		return s.get("name", "").errorf("there is already a piece called %q", kind.Name)
	}
	if kind.Movement, err = readMovement(s); err != nil {
		return err
	}
	if value := s.get("value", ""); value.value == "" {
		kind.Value = kind.Movement.worth(v.start.board, s.get("promotes", "").value != "")
	} else {
		pawns, err := strconv.ParseFloat(value.value, 64)
		if inRange := pawns > 0 && pawns <= maxValue; err != nil || !inRange {
			return value.errorf("value is in pawns, such as 3.5: over 0 and at most %d", maxValue)
		}
		kind.Value = max(int(pawns*100), 1)
	}
	v.Kinds, v.byLetter[piece] = append(v.Kinds, kind), kind
	return nil
}

func readMovement(s section) (*Movement, error) {
	if err := s.need("moves"); err != nil {
		return nil, err
	}
	moves := s.get("moves", "")
	movement, err := ParseMovement(moves.value)
	if err != nil {
		return nil, moves.errorf("moves: %w", err)
	}
	onJoints, err := s.get("ep_on_joint", "no").either("yes", "no")
	if onJoints {
		movement = movement.WithEnPassantOnJoints()
	}
	return movement, err
}

// kindOf reads one letter in either case.
func kindOf(text string) (Piece, bool) {
	if len(text) != 1 {
		return 0, false
	}
	piece, ok := pieceOf(text[0])
	return piece & kindBits, ok
}

func (v *Variant) defined(s setting, letter string) (Piece, error) {
	piece, ok := kindOf(letter)
	if !ok || v.Kind(piece) == nil {
		return 0, s.errorf("%s: there is no section [%.24s]", s.key, letter)
	}
	return piece, nil
}

func (v *Variant) readPromotions(kind *Kind, s setting) error {
	for letter := range strings.FieldsSeq(strings.ReplaceAll(s.value, ",", " ")) {
		becomes, err := v.defined(s, letter)
		switch {
		case err != nil:
			return err
		case becomes == v.royal || kind == v.Kind(v.royal):
			return s.errorf("the royal piece can neither promote nor be promoted to")
		case slices.Contains(kind.promotions, becomes) || len(kind.promotions) == maxPromotions:
			return s.errorf("promotes lists at most %d pieces, each once", maxPromotions)
		}
		kind.promotions = append(kind.promotions, becomes)
	}
	return nil
}

func (v *Variant) readStart(s setting) error {
	start, err := v.place(s.value, false)
	if err != nil {
		return s.errorf("start: %w", err)
	}
	for square := range start.board.Pieces() {
		start.board.cells[square] |= unmovedBit
	}
	if err := start.checkRoyalSafe(); err != nil {
		return s.errorf("start: %w", err)
	}
	if v.start = start; v.Start().Ending() != Ongoing {
		return s.errorf("start: the game would be over before its first move")
	}
	return nil
}
