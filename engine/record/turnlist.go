package record

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

// maxEntries of turns or of events is four times the turns of the longest game.
const maxEntries = 20_000

// turnList gathers a game's fields, which may be spread over it and its envelope.
type turnList struct {
	turns, events jsonfile.Field
	// loneTurn is a position with its moves, where a game has no list.
	loneTurn  jsonfile.Value
	positions []position
	seats     [2]seat
	ending    ending
	doubling  bool
	depth     int
}

// read takes a game, or a bare list of its turns.
func (l *turnList) read(game jsonfile.Value) error {
	if game.IsList() {
		l.turns.Value = game
		return nil
	}
	return readFields(game, gameFields, func(m meaning, f jsonfile.Field) error {
		if m == movesOfTurn && !f.IsObject() && !isTurn(f.First()) && l.depth == 0 {
			l.loneTurn = game
		}
		return l.readField(m, f)
	})
}

func (l *turnList) readField(m meaning, f jsonfile.Field) (err error) {
	switch m {
	case envelope:
		if f.IsObject() && l.depth < maxDepth {
			l.depth++
			err = l.read(f.Value)
			l.depth--
		} else if l.turns.Value == nil && isTurn(f.First()) {
			l.turns = f
		}
	case turnsOfGame, history, movesOfTurn:
		if f.IsList() && (m == turnsOfGame || isTurn(f.First())) {
			err = setList(&l.turns, f)
		}
	case eventsOfGame:
		err = setList(&l.events, f)
	case before, after, either:
		l.positions, err = appendPosition(l.positions, f, m)
	case resultOfGame, winnerOfGame, endingOfGame:
		err = l.ending.read(m, f)
	case modeOfGame, doublingOfGame:
		var text loose
		text, err = looseOf(f.Value)
		l.doubling = l.doubling || text.lower() == "x2" || m == doublingOfGame && text.isTrue()
	case bothPlayers:
		err = readFields(f.Value, gameFields, l.readSeat)
	default:
		err = l.readSeat(m, f)
	}
	return err
}

func (l *turnList) readSeat(m meaning, f jsonfile.Field) error {
	s := &l.seats[engine.White]
	if m == blackPlayer || m == blackRating {
		s = &l.seats[engine.Black]
	}
	switch m {
	case whitePlayer, blackPlayer:
		return s.read(f.Value)
	case whiteRating, blackRating:
		text, err := looseOf(f.Value)
		s.ratingInGame = cmp.Or(s.ratingInGame, text.number())
		return err
	default:
		return nil
	}
}

func setList(list *jsonfile.Field, f jsonfile.Field) error {
	if list.Value != nil && !bytes.Equal(list.Value, f.Value) {
		return disagreement(list.Name(), f.Name())
	}
	*list = f
	return nil
}

// found reports whether there are turns to read.
func (l *turnList) found() bool {
	return l.turns.Value != nil || l.loneTurn != nil && len(l.positions) > 0
}

// record reads the turns, and replays them.
func (l *turnList) record() (*Record, error) {
	told := Record{Players: [2]Player{l.seats[0].player(), l.seats[1].player()}, Doubling: l.doubling, positions: l.positions}
	if err := l.ending.addWinner(told.Players); err != nil {
		return nil, err
	}
	told.Result, told.resultField, told.Termination = l.ending.result.value, l.ending.result.field, l.ending.termination.value
	if err := l.readTurns(&told); err != nil {
		return nil, err
	}
	starts, err := told.starts()
	if err != nil {
		return nil, err
	}
	return l.replayFrom(starts, told)
}

// replayFrom takes the first start that works, or gives the cause for each.
func (l *turnList) replayFrom(starts []position, told Record) (_ *Record, all error) {
	for i, start := range starts {
		r := told
		if i < len(starts)-1 {
			r.Turns = slices.Clone(told.Turns)
		}
		var err error
		if r.Start, err = start.start(); err != nil {
			return nil, err
		}
		if err := r.readEvents(l.events); err != nil {
			return nil, err
		}
		switch wrong := r.replay(); {
		case wrong == nil:
			return &r, nil
		case i == 0:
			all = wrong
		default:
			all = fmt.Errorf("%w; and if %q is the start, %w", all, start.field, wrong)
		}
	}
	return nil, all
}

func (l *turnList) readTurns(r *Record) error {
	entries := l.turns.Entries()
	if l.turns.Value == nil {
		entries, r.positions = slices.Values([]jsonfile.Value{l.loneTurn}), nil
	}
	count := 0
	for range entries {
		if count++; count > maxEntries {
			return tooMany(cmp.Or(l.turns.Name(), "turns"), maxEntries)
		}
	}
	r.Turns = slices.Grow(r.Turns, count)
	for entry := range entries {
		r.Turns = append(r.Turns, Turn{})
		t := &r.Turns[len(r.Turns)-1]
		err := t.read(entry)
		if t.number = cmp.Or(t.number, len(r.Turns)); err == nil && t.diceField == "" {
			err = r.takeDiceOfStart(t)
		}
		if err != nil {
			return fmt.Errorf("turn %d: %w", len(r.Turns), err)
		}
	}
	return nil
}

// takeDiceOfStart serves a first turn whose dice are only in the game's start position.
func (r *Record) takeDiceOfStart(t *Turn) error {
	for _, p := range r.positions {
		if len(r.Turns) == 1 && p.when == before && p.dice() != "" {
			dice, err := parseRoll(p.dice())
			t.Dice, t.diceField = dice, p.field
			return blame(p.field, err)
		}
	}
	return errNoDice
}

// starts returns the start that the file states. Failing that it returns the usual array, and
// then the position whose name does not say whether it comes before the first turn or later.
func (r *Record) starts() ([]position, error) {
	all := r.positions
	if len(r.Turns) > 0 {
		all = slices.Concat(all, r.Turns[0].positions)
	}
	p, err := fullest(all)
	if err != nil {
		return nil, fmt.Errorf("start position: %w", err)
	}
	if p.dfen != "" {
		return []position{p}, nil
	}
	const most = 3 // the array, the game's own and the first turn's
	starts := []position{{dfen: usualArray}}
	for _, p := range all {
		if _, err := p.start(); err == nil && p.when == either && len(starts) < most {
			starts = append(starts, p)
		}
	}
	return starts, nil
}
