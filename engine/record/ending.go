package record

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

var (
	sides = map[string]engine.Side{"w": engine.White, "white": engine.White, "b": engine.Black, "black": engine.Black}

	scores = map[string]engine.Outcome{
		"1-0": engine.WhiteWins, "0-1": engine.BlackWins,
		"1/2-1/2": engine.Drawn, "½-½": engine.Drawn, "0.5-0.5": engine.Drawn, "1/2": engine.Drawn, "½": engine.Drawn,
		"": engine.Ongoing, "*": engine.Ongoing, "none": engine.Ongoing, "unknown": engine.Ongoing,
		"ongoing": engine.Ongoing, "unfinished": engine.Ongoing, "aborted": engine.Ongoing,
	}
	scoreMarks = strings.NewReplacer(" ", "", ":", "-", "–", "-", "−", "-")
	// Neither "win" nor "loss" is here, since they do not say whose.
	resultWords = jsonfile.Spell(map[engine.Outcome]string{
		engine.WhiteWins: "w white white_win white_wins white_won",
		engine.BlackWins: "b black black_win black_wins black_won",
		engine.Drawn:     "draw drawn",
	})
	// A play server writes {"Win":{"side":"White"}} or {"Draw":{}}.
	resultFields = jsonfile.Spell(map[meaning]string{winnerOfGame: "win winner side", resultOfGame: "draw"})

	terminations = jsonfile.Spell(map[string]string{
		"king_captured":  "king_captured king_capture mate checkmate",
		"resign":         "resign resigned resignation",
		"timeout":        "timeout time time_forfeit",
		"draw_agreement": "draw_agreement draw_agreed agreed_draw agreement",
		doubleDeclined:   "double_declined double_decline",
	})
)

func (l loose) result() (engine.Outcome, error) {
	text := scoreMarks.Replace(l.lower())
	if outcome, known := scores[text]; known {
		return outcome, nil
	}
	if outcome := resultWords.Meaning(text); outcome != engine.Ongoing {
		return outcome, nil
	}
	switch n, isNumber := loose(text).parseNumber(); {
	case n == 1:
		return engine.WhiteWins, nil
	case n == -1:
		return engine.BlackWins, nil
	case isNumber && n == 0:
		return engine.Drawn, nil
	default:
		return 0, fmt.Errorf(`the result is 1, 0, -1, "1-0", "1/2-1/2", "0-1", "*", "white", "black" or "draw", not %.24q`, l)
	}
}

// stateResult passes over a field that says that there is none.
func stateResult(result *stated[engine.Outcome], field string, text loose) error {
	outcome, err := text.result()
	if err != nil || outcome == engine.Ongoing {
		return blame(field, err)
	}
	return result.set(field, outcome)
}

// resultText finds the word within a result that is an object.
func resultText(v jsonfile.Value) (loose, error) {
	for range 2 {
		if find(v, resultFields, resultOfGame).IsObject() {
			return "draw", nil
		}
		if inner := find(v, resultFields, winnerOfGame); inner.Value != nil {
			v = inner.Value
		}
	}
	return looseOf(v)
}

// ending is what a turn list says of how its game ended.
type ending struct {
	result      stated[engine.Outcome]
	winner      stated[loose]
	termination stated[string]
}

func (e *ending) read(m meaning, f jsonfile.Field) error {
	text, err := resultText(f.Value)
	switch {
	case err != nil || text.lower() == "":
		return err
	case m == resultOfGame:
		return stateResult(&e.result, f.Name(), text)
	case m == winnerOfGame:
		return e.winner.set(f.Name(), text)
	default:
		return e.termination.set(f.Name(), cmp.Or(terminations.Meaning(text.lower()), text.lower()))
	}
}

// addWinner takes a side or a player's name. Anything else may be an id, and does no harm beside a result.
func (e *ending) addWinner(players [2]Player) error {
	name, white, black := string(e.winner.value), players[engine.White].Name, players[engine.Black].Name
	outcome := resultWords.Meaning(name)
	switch {
	case outcome != engine.Ongoing:
	case name == "" || strings.EqualFold(name, "none"):
		return nil
	case name == white && name != black:
		outcome = engine.WhiteWins
	case name == black && name != white:
		outcome = engine.BlackWins
	case e.result.field != "":
		return nil
	default:
		return jsonfile.In(e.winner.field, fmt.Errorf("the winner is white, black, draw or a player's name, not %.24q", name))
	}
	return e.result.set(e.winner.field, outcome)
}
