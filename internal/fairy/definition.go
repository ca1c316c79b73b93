package fairy

import (
	"cmp"
	"errors"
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
	maxZones      = 4
)

var boardSize = regexp.MustCompile(`^(\d{1,3}) ?[xX×] ?(\d{1,3})$`)

// ParseVariant reads a definition in the format of docs/variant-files.md. An error names its line.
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
	if err := v.readRules(head); err != nil {
		return nil, err
	}
	for i, s := range pieces {
		if err := v.readPromotions(v.Kinds[i], s); err != nil {
			return nil, err
		}
	}
	if err := v.readStart(head); err != nil {
		return nil, err
	}
	group := head.get("group", v.usualGroup())
	if v.Group = strings.ToLower(group.value); !slices.Contains(Groups(), v.Group) {
		return nil, group.errorf("group is one of %s, not %.24q", strings.Join(Groups(), ", "), group.value)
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
	if kind.Movement, err = readMovement(s, &v.start.board); err != nil {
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

func readMovement(s section, board *Board) (*Movement, error) {
	if err := s.need("moves"); err != nil {
		return nil, err
	}
	m := &Movement{}
	if moves := s.get("moves", ""); !isNone(moves.value) {
		if err := m.add(moves.value, nil); err != nil {
			return nil, moves.errorf("moves: %w", err)
		}
	}
	if s.has("moves_on") {
		if err := m.readZones(s.get("moves_on", ""), board); err != nil {
			return nil, err
		}
	}
	if s.has("region") {
		m.region = &Sides[Region]{}
		if err := bySide(m.region, s.get("region", ""), board.region); err != nil {
			return nil, err
		}
	}
	m.prepare()
	return m, either(&m.jointEP, s.get("ep_on_joint", "no"), "yes", "no")
}

// readZones adds moves that a piece has only on some squares, such as "a2-h2: ifmnD; a3-h3: sW".
func (m *Movement) readZones(s setting, board *Board) error {
	for i, part := range strings.Split(s.value, ";") {
		where, xbetza, ok := strings.Cut(part, ":")
		if !ok || i == maxZones {
			return s.errorf("moves_on is squares, a colon and XBetza, up to %d times with ; between", maxZones)
		}
		zone := &Sides[Region]{}
		if err := bySide(zone, setting{s.key, where, s.line}, board.region); err != nil {
			return err
		}
		if err := m.add(strings.TrimSpace(xbetza), zone); err != nil {
			return s.errorf("moves_on: %w", err)
		}
	}
	return nil
}

// kindOf reads one letter in either case.
func kindOf(text string) (Piece, bool) {
	if len(text) != 1 {
		return 0, false
	}
	piece, ok := pieceOf(text[0])
	return piece & kindBits, ok
}

func (v *Variant) defined(letter string) (Piece, error) {
	piece, ok := kindOf(letter)
	if !ok || v.Kind(piece) == nil {
		return 0, fmt.Errorf("there is no section [%.24s]", letter)
	}
	return piece, nil
}

func (v *Variant) allDefined(letters string) (pieces []Piece, _ error) {
	for _, letter := range words(letters) {
		piece, err := v.defined(letter)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, piece)
	}
	return pieces, nil
}

func (v *Variant) readPromotions(kind *Kind, s section) error {
	promotes := s.get("promotes", "")
	err := bySide(&kind.promotions, promotes, func(text string, _ bool) ([]Piece, error) {
		if strings.EqualFold(text, "never") {
			return nil, nil
		} else if isNone(text) {
			return []Piece{}, nil
		}
		return v.allDefined(text)
	})
	if err != nil {
		return err
	}
	for side, list := range kind.promotions {
		royal := v.Rules.Royal[side]
		switch {
		case list != nil && kind.Letter == royal || slices.ContainsFunc(list, func(p Piece) bool { return p.Letter() == royal }):
			return promotes.errorf("the royal piece can neither promote nor be promoted to")
		case len(list) > maxPromotions || len(slices.Compact(slices.Sorted(slices.Values(list)))) < len(list):
			return promotes.errorf("promotes lists at most %d pieces, each once", maxPromotions)
		case list != nil:
			kind.progress[side] = allMoves
		}
	}
	if !s.has("progress") {
		return nil
	}
	return bySide(&kind.progress, s.get("progress", ""), func(text string, _ bool) (counted, error) {
		return chosen(text, map[string]counted{"no": noMoves, "yes": allMoves, "one_way": oneWayMoves})
	})
}

func (v *Variant) readStart(head section) error {
	s := head.get("start", "")
	start, err := v.place(s.value, v.Rules.BlackStarts)
	if err != nil {
		return s.errorf("start: %w", err)
	}
	for square := range start.board.Pieces() {
		start.board.cells[square] |= unmovedBit
	}
	v.start = start
	if err := v.checkCastlings(); err != nil {
		return head.get("castling", "").errorf("castling: %w", err)
	}
	if err = start.checkRoyalSafe(); err == nil && v.Start().Ending() != Ongoing {
		err = errors.New("the game would be over before its first move")
	}
	if err != nil {
		return s.errorf("start: %w", err)
	}
	return nil
}
