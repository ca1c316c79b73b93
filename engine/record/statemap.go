package record

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

// stateMap tells a game as snapshots, under numbers with gaps. Many of them
// repeat the one before, for an offer or to clear the highlights.
type stateMap struct {
	States map[string]jsonfile.Part[state] `json:"gameMoveHistoryStateMap"`
	Moves  struct {
		States map[string]jsonfile.Part[state] `json:"gameMoveHistoryStateMap"`
	} `json:"moves"`
	Result      loose        `json:"result"`
	White       listedPlayer `json:"white_player"`
	Black       listedPlayer `json:"black_player"`
	WhiteRating loose        `json:"white_player_rating"`
	BlackRating loose        `json:"black_player_rating"`
	Doubling    loose        `json:"allow_doubling"`
	Metadata    struct{ Result, WhiteRating, BlackRating, AllowDoubling loose }
}

type state struct {
	FEN      string                               `json:"fen"`
	Dice     []struct{ Value string }             `json:"dices"`
	Move     struct{ From, To, Promotion string } `json:"gameMoveHistoryMove"`
	Bank     loose                                `json:"bank"`
	TimeLeft map[string]loose                     `json:"leftTime"`
}

const moveOfState = "gameMoveHistoryMove"

// splitter turns states into turns.
type splitter struct {
	*Record
	last    state
	bank    float64
	doubled bool // the bank has doubled since the last roll
	idle    int  // states since the last roll or move
}

func (m *stateMap) record() (*Record, error) {
	states := m.States
	if states == nil {
		states = m.Moves.States
	}
	if len(states) == 0 {
		return nil, errNoTurns
	}
	keys, err := inOrder(states)
	if err != nil {
		return nil, err
	}
	white, black := m.White.player(), m.Black.player()
	s := splitter{Record: &Record{
		Players: [2]Player{
			{white.Name, cmp.Or(m.WhiteRating.number(), m.Metadata.WhiteRating.number(), white.Rating)},
			{black.Name, cmp.Or(m.BlackRating.number(), m.Metadata.BlackRating.number(), black.Rating)},
		},
		Doubling: m.Doubling.isTrue() || m.Metadata.AllowDoubling.isTrue(),
	}}
	var result stated[engine.Outcome]
	if err := cmp.Or(stateResult(&result, "result", m.Result), stateResult(&result, "metadata.result", m.Metadata.Result)); err != nil {
		return nil, err
	}
	s.Result, s.resultField = result.value, result.field
	for i, key := range keys {
		if err = states[key].Decode(&s.last); err == nil && i == 0 {
			s.Start, err = s.last.start()
			err = jsonfile.In("fen", err)
		}
		if err == nil {
			err = s.add(s.last)
		}
		if err != nil {
			return nil, fmt.Errorf("turn %d, state %.24s: %w", max(len(s.Turns), 1), key, err)
		}
	}
	s.Termination = s.termination()
	return s.Record, nil
}

// termination guesses from the last states. Every turn ends in one idle state,
// so only more than one can be a double and its refusal.
func (s *splitter) termination() string {
	for _, left := range s.last.TimeLeft {
		if ms, known := left.parseNumber(); known && ms <= 0 {
			return "timeout"
		}
	}
	if s.Doubling && s.idle > 1 && !s.doubled {
		return doubleDeclined
	}
	return ""
}

func inOrder(states map[string]jsonfile.Part[state]) ([]string, error) {
	numbers := make(map[string]uint64, len(states))
	for key := range states {
		number, err := strconv.ParseUint(key, 10, 32)
		if err != nil {
			return nil, fmt.Errorf(`a state's key is a whole number, not %.24q (in "gameMoveHistoryStateMap")`, key)
		}
		numbers[key] = number
	}
	return slices.SortedFunc(maps.Keys(states), func(a, b string) int { return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(a, b)) }), nil
}

// start trusts only the placement and the side. The engine drops the castling rights that cannot be.
func (s state) start() (engine.Game, error) {
	fields := append(strings.Fields(s.FEN), "", "")
	return engine.ParseDFEN(fields[0] + " " + strings.ToLower(fields[1]) + " KQkq - 0 1")
}

// add starts a turn if the state has the dice of the side that is next to roll,
// and otherwise adds to the turn in progress.
func (s *splitter) add(next state) error {
	s.idle++
	if bank := next.Bank.number(); bank > 0 {
		s.doubled, s.bank = s.doubled || bank == 2*s.bank, bank
	}
	if len(next.Dice) > 0 {
		roll, side, err := next.roll()
		if err != nil {
			return jsonfile.In("dices", err)
		}
		if side == s.moverOf(len(s.Turns)) {
			s.Turns = append(s.Turns, Turn{Dice: roll, Doubled: s.doubled, diceField: "dices", movesField: moveOfState})
			s.Doubling, s.doubled, s.idle = s.Doubling || s.doubled, false, 0
		}
	}
	switch {
	case next.Move.From == "" && next.Move.To == "":
		return nil
	case len(s.Turns) == 0:
		return jsonfile.In(moveOfState, errors.New("there is a move before the first roll"))
	default:
		s.idle = 0
		return jsonfile.In(moveOfState, s.Turns[len(s.Turns)-1].addMove(next))
	}
}

// roll tells the side from the case of the letters.
func (s state) roll() (roll [3]engine.Kind, side engine.Side, _ error) {
	const letters = "PNBRQKpnbrqk"
	if len(s.Dice) != len(roll) {
		return roll, side, fmt.Errorf("a roll has three dice, not %d", len(s.Dice))
	}
	for i, die := range s.Dice {
		at := strings.Index(letters, die.Value)
		if at < 0 || len(die.Value) != 1 {
			return roll, side, fmt.Errorf("a die shows one of %s, not %.24q", letters, die.Value)
		}
		roll[i], side = engine.Pawn+engine.Kind(at%6), engine.Side(at/6)
	}
	return roll, side, nil
}

// rookOfCastling gives the rook's half of each castling, which some files list as a move of its own.
var rookOfCastling = map[string]string{"e1g1": "h1f1", "e1c1": "a1d1", "e8g8": "h8f8", "e8c8": "a8d8"}

func (t *Turn) addMove(s state) error {
	action, err := actionOf(s.Move.From, s.Move.To, s.Move.Promotion)
	if err != nil {
		return err
	}
	var before string
	if len(t.positions) > 0 {
		before = t.positions[0].placement()
	}
	t.positions = append(t.positions[:0], position{"fen", strings.TrimSpace(s.FEN), after})
	placement := t.positions[0].placement()
	if len(t.Actions) == 0 {
		t.Actions = append(t.Actions, action)
		return nil
	}
	switch last := &t.Actions[len(t.Actions)-1]; {
	case action == *last && placement == before: // a repeated snapshot
	case rookOfCastling[last.String()] == action.String():
	case rookOfCastling[action.String()] == last.String():
		*last = action
	default:
		t.Actions = append(t.Actions, action)
	}
	return nil
}
