// Package engine holds the rules of Dice Chess.
//
// An action is one piece movement, and a turn is a roll of three dice with the
// actions that it pays for. A [Game] goes through each turn in three steps:
// [Game.Roll], then [Game.Play] for as long as [Game.Actions] offers something,
// then [Game.EndTurn]. Capturing the king wins at once.
//
// The package has no I/O, clock or randomness: the caller throws the dice.
package engine
