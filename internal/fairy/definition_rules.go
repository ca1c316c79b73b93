package fairy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxChecks      = 99
	maxRepetitions = 20
	maxPieces      = maxSide * maxSide
)

// readRules reads the keys of the head that need the board's size and the pieces.
func (v *Variant) readRules(head section) error {
	r, board := &v.Rules, &v.start.board
	ranks := 0
	if err := number(&ranks, head.get("promotion_ranks", "1"), 1, board.ranks/2); err != nil {
		return err
	}
	farRanks := fmt.Sprint(squareAt(0, board.ranks-ranks), "-", squareAt(board.files-1, board.ranks-1))
	err := cmp.Or(
		bySide(&r.Royal, head.get("royal", "K"), v.letterOr("none")),
		either(&r.MateWins, head.get("win", "mate"), "mate", "capture"),
		either(&r.BlackStarts, head.get("first", "white"), "black", "white"),
		either(&r.MustCapture, head.get("must_capture", "no"), "yes", "no"),
		either(&r.NoChecks, head.get("may_check", "yes"), "no", "yes"),
		either(&r.NoFacing, head.get("royals_may_face", "yes"), "no", "yes"),
		bySide(&r.Checks, head.get("checks", "0"), func(text string, _ bool) (int, error) { return numberIn(text, 0, maxChecks) }),
		bySide(&r.Promotion.Zone, head.get("promotion_zone", farRanks), board.region),
		either(&r.Promotion.Optional, head.get("promotion", "forced"), "optional", "forced"),
		bySide(&r.Castlings, head.get("castling", "none"), board.castlings),
		v.readGoal(head), v.readExtinction(head), v.readLineUp(head), r.Results.read(head),
	)
	if err != nil {
		return err
	}
	v.needsMaterial = r.onlyMateWins() && !r.NoFacing && every(v.Kinds, func(k *Kind) bool { return k.Movement.region == nil })
	return r.checkKeys(head)
}

// checkKeys refuses a key that the others would leave without effect.
func (r *Rules) checkKeys(head section) error {
	royals := r.Royal[0] != 0 && r.Royal[1] != 0
	check := r.MateWins && r.Royal != Sides[byte]{}
	for _, need := range []struct {
		keys, what string
		met        bool
	}{
		{"checks may_check checkmate perpetual_check", "a royal piece, and win = mate", check},
		{"royals_may_face bare_royal", "a royal piece on each side", royals},
		{"goal_piece goal_count goal_blocked goal_reply", "a goal", r.races()},
		{"extinction_count extinction_result", "extinction", r.Extinction.Result != Undecided},
		{"line_pieces line_along line_gaps line_result", "line", r.LineUp.Count > 0},
		{"repetition perpetual_check", "repetitions over 0", r.Results.Repetitions > 0},
		{"promotion_ranks", "promotion_zone to be left out", !head.has("promotion_zone")},
	} {
		for key := range strings.FieldsSeq(need.keys) {
			if head.has(key) && !need.met {
				return head.get(key, "").errorf("%s needs %s", key, need.what)
			}
		}
	}
	return nil
}

// letterOr reads a piece's letter, or a word that stands for 0.
func (v *Variant) letterOr(word string) func(string, bool) (byte, error) {
	return func(text string, _ bool) (byte, error) {
		if strings.EqualFold(text, word) {
			return 0, nil
		}
		piece, err := v.defined(text)
		return piece.Letter(), err
	}
}

func (v *Variant) readGoal(head section) error {
	g := &v.Rules.Goal
	if err := bySide(&g.Squares, head.get("goal", "none"), v.start.board.region); err != nil || !v.Rules.races() {
		return err
	}
	return cmp.Or(
		bySide(&g.Piece, head.get("goal_piece", "any"), v.letterOr("any")),
		number(&g.Count, head.get("goal_count", "1"), 1, maxPieces),
		either(&g.Blocked, head.get("goal_blocked", "no"), "yes", "no"),
		either(&g.Reply, head.get("goal_reply", "no"), "yes", "no"),
	)
}

// someLetters reads a list of pieces, and sorts it.
func (v *Variant) someLetters(text string) (letters string, _ error) {
	pieces, err := v.allDefined(text)
	if err != nil || len(pieces) == 0 {
		return "", cmp.Or(err, errors.New("it names no piece"))
	}
	for _, piece := range slices.Sorted(slices.Values(pieces)) {
		letters += string(piece.Letter())
	}
	return letters, nil
}

func (v *Variant) readExtinction(head section) (err error) {
	e, kinds := &v.Rules.Extinction, head.get("extinction", "none")
	if isNone(kinds.value) {
		return nil
	}
	if e.All = strings.EqualFold(kinds.value, "all"); !e.All {
		if e.Kinds, err = v.someLetters(kinds.value); err != nil {
			return kinds.errorf("extinction: %w", err)
		}
	}
	return cmp.Or(number(&e.Count, head.get("extinction_count", "0"), 0, maxPieces), outcome(&e.Result, head.get("extinction_result", "loss")))
}

func (r *Results) read(head section) error {
	repetitions := head.get("repetitions", "3")
	err := cmp.Or(
		outcome(&r.Checkmate, head.get("checkmate", "loss")),
		outcome(&r.Stalemate, head.get("stalemate", "draw")),
		outcome(&r.Repetition, head.get("repetition", "draw")),
		number(&r.Repetitions, repetitions, 0, maxRepetitions),
		number(&r.QuietMoves, head.get("quiet_moves", "100"), 0, maxMoves),
		either(&r.PerpetualCheckLoses, head.get("perpetual_check", "allowed"), "loss", "allowed"),
		either(&r.BareRoyalLoses, head.get("bare_royal", "allowed"), "loss", "allowed"),
		oneOf(&r.WinsDraws, head.get("wins_draws", "nobody"), map[string]Sides[bool]{"nobody": {}, "white": {true, false}, "black": {false, true}}),
	)
	if err == nil && r.Repetitions == 1 {
		return repetitions.errorf("repetitions is at least 2, or 0 for no such rule")
	}
	return err
}
