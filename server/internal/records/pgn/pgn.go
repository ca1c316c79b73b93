// Package pgn writes a game without dice in Portable Game Notation.
package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

// lineWidth is that of the standard's export format.
const lineWidth = 79

// Why a game has no PGN.
var (
	ErrDice     = errors.New("PGN has no way to write dice, or several moves in a turn, so a Dice Chess game downloads only as JSON")
	ErrNotChess = errors.New("PGN is only for chess and its variants, so this game downloads only as JSON")
)

// knownAs gives the names under which other programs know the variants that we ship.
var knownAs = map[string]string{"orthodox": "", "capablanca": "capablanca", "xiangqi": "xiangqi", "shatranj": "shatranj", "makruk": "makruk"}

var shippedVariants = sync.OnceValue(variants.Shipped)

// terminations are the standard's words for all that is not "normal".
var terminations = map[string]string{"timeout": "time forfeit", "abandoned": "abandoned", "aborted": "abandoned"}

// Check returns why a game has no PGN, or nil.
func Check(g *archive.Game) error {
	switch {
	case g.Variant == nil:
		return ErrDice
	case g.Variant.Definition == "":
		return ErrNotChess
	default:
		return nil
	}
}

// Of returns a game's PGN, in UTF-8.
func Of(g *archive.Game) (string, error) {
	if err := Check(g); err != nil {
		return "", err
	}
	variant, err := fairy.ParseVariant(g.Variant.Definition)
	if err != nil {
		return "", err
	}
	start := variant.Start()
	if g.InitialDFEN != "" {
		if start, err = variant.ParseFEN(g.InitialDFEN); err != nil {
			return "", err
		}
	}
	name, known := nameOf(g.Variant.ID, variant)
	words, end, err := movetext(g, start, lettersOf[name])
	if err != nil {
		return "", err
	}
	result := cmp.Or(scoreOf(end), g.Result)
	t := rosterOf(g, result)
	t.addIf(name != "", "Variant", name)
	if !known || start.FEN() != variant.Start().FEN() {
		t.add("SetUp", "1")
		t.add("FEN", start.FEN())
	}
	return t.String() + "\n" + wrap(append(words, result)) + "\n", nil
}

// nameOf gives a well-known name only to the rules that it stands for, since an operator can replace them.
func nameOf(id string, variant *fairy.Variant) (name string, known bool) {
	name, known = knownAs[id]
	if !known {
		return cmp.Or(id, "unknown"), false
	}
	if shipped, err := fairy.ParseVariant(shippedVariants().Find(id).GetDefinition()); err != nil || !shipped.SameRules(variant) {
		return id + "-modified", false
	}
	return name, true
}

// scoreOf returns "" unless the rules have ended the game.
func scoreOf(end *fairy.Game) string {
	switch outcome := end.Outcome(); {
	case outcome == fairy.Undecided:
		return ""
	case outcome == fairy.Drawn:
		return "1/2-1/2"
	case (outcome == fairy.Lost) == end.Position().BlackToMove():
		return "1-0"
	default:
		return "0-1"
	}
}

type tags struct{ strings.Builder }

// rosterOf begins with the seven tags that every game has, in their order.
func rosterOf(g *archive.Game, result string) *tags {
	t, date := &tags{}, "????.??.??"
	if !g.EndedAt.IsZero() {
		date = g.EndedAt.UTC().Format("2006.01.02")
	}
	white, black := g.Players.White, g.Players.Black
	t.add("Event", g.Name())
	t.add("Site", "Rollroom")
	t.add("Date", date)
	t.add("Round", "-")
	t.add("White", white.Name)
	t.add("Black", black.Name)
	t.add("Result", result)
	t.addIf(white.Bot, "WhiteType", "program")
	t.addIf(black.Bot, "BlackType", "program")
	if c := g.TimeControl; c != nil {
		t.add("TimeControl", fmt.Sprintf("%d+%d", c.Initial, c.Increment))
	}
	t.add("Termination", cmp.Or(terminations[g.Termination], map[bool]string{true: "unterminated", false: "normal"}[result == "*"]))
	return t
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (t *tags) add(name, value string) {
	value = strings.Join(strings.FieldsFunc(value, unicode.IsControl), " ")
	fmt.Fprintf(t, "[%s \"%s\"]\n", name, escapes.Replace(cmp.Or(value, "?")))
}

func (t *tags) addIf(wanted bool, name, value string) {
	if wanted {
		t.add(name, value)
	}
}

// movetext returns each move with its number, and the game after them all.
func movetext(g *archive.Game, game *fairy.Game, letters spelling) (words []string, end *fairy.Game, _ error) {
	fen := game.FEN()
	number, err := strconv.Atoi(fen[strings.LastIndexByte(fen, ' ')+1:])
	if err != nil {
		return nil, nil, err
	}
	for i, turn := range g.Turns {
		for _, name := range turn.Moves {
			name = strings.ToLower(name)
			next, move, err := game.Play(name)
			if err != nil {
				return nil, nil, fmt.Errorf("turn %d: %w", i+1, err)
			}
			word := letters.san(game, fairy.Entry{Move: move, Name: name}, next)
			switch black := game.Position().BlackToMove(); {
			case !black:
				word = fmt.Sprintf("%d. %s", number, word)
			case len(words) == 0 || strings.HasSuffix(words[len(words)-1], "}"):
				word = fmt.Sprintf("%d... %s", number, word)
				fallthrough
			default:
				number++
			}
			words, game = append(words, word), next
		}
	}
	return words, game, nil
}

func wrap(words []string) string {
	var text strings.Builder
	width := 0
	for _, word := range words {
		if width > 0 && width+1+len(word) > lineWidth {
			text.WriteByte('\n')
			width = 0
		} else if width > 0 {
			text.WriteByte(' ')
			width++
		}
		text.WriteString(word)
		width += len(word)
	}
	return text.String() + "\n"
}
