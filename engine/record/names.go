package record

import (
	"fmt"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// meaning is what a field is for, however a tool names it.
type meaning uint8

const (
	ignored meaning = iota

	envelope // holds a game, a part of one, or a list of games
	turnsOfGame
	history // holds the turns if its entries look like them
	statesOfGame
	eventsOfGame
	resultOfGame
	winnerOfGame
	endingOfGame
	modeOfGame
	doublingOfGame
	bothPlayers
	whitePlayer
	blackPlayer
	whiteRating
	blackRating

	diceOfTurn
	movesOfTurn
	moverOfTurn
	numberOfTurn

	// A position is from before a turn or a game, from after it, or its name does not say.
	before
	after
	either

	typeOfEvent
	userName
	shownName
	rating
	fromSquare
	toSquare
	promotion
)

// The names of fields. Each also stands for its other cases: see [jsonfile.Words].
const (
	diceNames   = "dice dice_sorted sorted_dice dices dice_roll dice_pool dice_values roll"
	movesNames  = "moves played_moves moves_played micro_moves uci_moves moves_uci actions line"
	beforeNames = "initial_fen initial_dfen initial_position initial_position_fen start_fen start_dfen start_position starting_fen " +
		"fen_before dfen_before before_fen position_before position_before_fen position_fen"
	afterNames = "final final_fen final_dfen final_position final_position_fen end_fen end_dfen " +
		"fen_after dfen_after after_fen position_after position_after_fen"
	eitherNames = "fen dfen position normalized_fen"
	moverNames  = "active_color active_colour color colour side side_to_move seat mover"
)

var (
	gameFields = jsonfile.Spell(map[meaning]string{
		envelope:       "game games data record records items results payload snapshot",
		turnsOfGame:    "turns",
		history:        "history moves_history move_history turn_history",
		statesOfGame:   "gameMoveHistoryStateMap",
		eventsOfGame:   "events",
		resultOfGame:   "result outcome",
		winnerOfGame:   "winner",
		endingOfGame:   "termination end_reason",
		modeOfGame:     "mode",
		doublingOfGame: "doubling allow_doubling",
		bothPlayers:    "players",
		whitePlayer:    "white_player white white_name white_username",
		blackPlayer:    "black_player black black_name black_username",
		whiteRating:    "white_rating white_player_rating white_elo",
		blackRating:    "black_rating black_player_rating black_elo",
		diceOfTurn:     diceNames, movesOfTurn: movesNames,
		before: beforeNames, after: afterNames, either: eitherNames,
	})
	turnFields = jsonfile.Spell(map[meaning]string{
		diceOfTurn: diceNames, movesOfTurn: movesNames, moverOfTurn: moverNames, numberOfTurn: "turn_number",
		before: beforeNames, after: afterNames, either: eitherNames,
	})
	eventFields  = jsonfile.Spell(map[meaning]string{typeOfEvent: "event_type type", moverOfTurn: "actor_color actor_colour actor", numberOfTurn: "turn_number"})
	playerFields = jsonfile.Spell(map[meaning]string{userName: "username", shownName: "name display_name nickname", rating: "rating elo"})
	moveFields   = jsonfile.Spell(map[meaning]string{movesOfTurn: "uci", fromSquare: "from", toSquare: "to", promotion: "promotion"})
	dieFields    = jsonfile.Spell(map[meaning]string{diceOfTurn: "value"})
)

// maxKnownFields bounds the work for an object that gives its fields again and again.
const maxKnownFields = 64

// readFields passes each field that has a meaning to read, and adds the field's name to an error.
func readFields(object jsonfile.Value, names jsonfile.Words[meaning], read func(meaning, jsonfile.Field) error) error {
	known := 0
	for f := range object.Fields() {
		m := names.Of(f)
		if m == ignored {
			continue
		}
		if known++; known > maxKnownFields {
			return fmt.Errorf("%q is one field too many: an object has at most %d that are read", f.Name(), maxKnownFields)
		}
		if err := read(m, f); err != nil {
			return blame(f.Name(), err)
		}
	}
	return nil
}

// find returns the first field with that meaning, or one with no value.
func find(object jsonfile.Value, names jsonfile.Words[meaning], m meaning) jsonfile.Field {
	for f := range object.Fields() {
		if names.Of(f) == m {
			return f
		}
	}
	return jsonfile.Field{}
}
