package games

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	maxGames      = 64
	maxSide       = 12
	maxNameBytes  = 32
	maxAboutBytes = 200
)

// ErrMissing refuses a game whose rules were Go code that this server does not have.
var ErrMissing = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.game_missing")

var (
	validID         = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)
	validDiagramRow = regexp.MustCompile(`^[@mcoxX.]{1,15}$`)
)

// Library holds the games that a server was given as Go code. Dice Chess and the
// fairy games need no entry, so a nil Library starts them too.
type Library []*game.Rules

// NewLibrary checks the rules, and puts each game's code behind a guard of its own.
func NewLibrary(all []game.Rules) (library Library, _ error) {
	if len(all) > maxGames {
		return nil, fmt.Errorf("a server takes at most %d games", maxGames)
	}
	for _, rules := range all {
		if err := checkRules(rules); err != nil {
			return nil, fmt.Errorf("the game %q: %w", rules.ID, err)
		}
		if library.find(rules.ID) != nil {
			return nil, fmt.Errorf("two games have the id %q", rules.ID)
		}
		library = append(library, guarded(rules))
	}
	return library, nil
}

func (l Library) find(id string) *game.Rules {
	if at := slices.IndexFunc(l, func(r *game.Rules) bool { return r.ID == id }); at >= 0 {
		return l[at]
	}
	return nil
}

// Variants returns the library's games as a setup names them. They have no
// definition, which also makes release 1 refuse their logs.
func (l Library) Variants() (all []*stored.Variant) {
	for _, rules := range l {
		all = append(all, &stored.Variant{Id: rules.ID, Name: rules.Name})
	}
	return all
}

// Rules returns the rules of a variant, or of Dice Chess for nil.
func (l Library) Rules(variant *stored.Variant) (*game.Rules, error) {
	if variant == nil {
		return &diceChessRules, nil
	}
	if variant.GetDefinition() != "" {
		return fairyRules(variant.GetDefinition())
	}
	if rules := l.find(variant.GetId()); rules != nil {
		return rules, nil
	}
	return nil, ErrMissing
}

// Start sets a game up.
func (l Library) Start(setup *stored.Setup) (Game, error) {
	rules, err := l.Rules(setup.GetVariant())
	if err != nil {
		return nil, err
	}
	return start(rules, setup.GetPosition())
}

func checkRules(rules game.Rules) error {
	switch {
	case !validID.MatchString(rules.ID):
		return errors.New("an id has 1 to 32 of a-z, 0-9, - and _")
	case min(rules.Files, rules.Ranks) < 1 || max(rules.Files, rules.Ranks) > maxSide:
		return fmt.Errorf("a board has 1 to %d files and ranks", maxSide)
	case rules.Start == nil || len(rules.Pieces) == 0:
		return errors.New("it needs Start and at least one piece")
	}
	var letters []byte
	for _, piece := range rules.Pieces {
		if piece.Letter < 'A' || piece.Letter > 'Z' || slices.Contains(letters, piece.Letter) {
			return fmt.Errorf("the piece %q needs a letter of its own from A to Z", piece.Name)
		}
		letters = append(letters, piece.Letter)
		if err := errors.Join(checkWords(piece.Name, piece.About), checkDiagram(piece.Diagram)); err != nil {
			return fmt.Errorf("the piece %c: %w", piece.Letter, err)
		}
	}
	return checkWords(rules.Name, rules.About)
}

func checkWords(name, about string) error {
	if strings.TrimSpace(name) == "" || !fits(name, maxNameBytes) || !fits(about, maxAboutBytes) {
		return fmt.Errorf("a name has 1 to %d bytes of UTF-8, and About at most %d", maxNameBytes, maxAboutBytes)
	}
	return nil
}

func checkDiagram(rows []string) error {
	uneven := func(row string) bool { return len(row) != len(rows[0]) || !validDiagramRow.MatchString(row) }
	if len(rows) > 15 || slices.ContainsFunc(rows, uneven) {
		return errors.New("a diagram is a rectangle of up to 15 by 15 of the characters that Piece lists")
	}
	return nil
}

func fits(words string, limit int) bool { return len(words) <= limit && utf8.ValidString(words) }
