package rulebook

import (
	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func (s side) wins() []text.Text {
	all, rules := s.goal(), &s.Rules
	royal := rules.Royal.Of(s.black)
	all.addIf(rules.Checks.Of(s.black) > 0, say("rule.checks", rules.Checks.Of(s.black)))
	all.addIf(royal != 0 && !rules.MateWins, say("rule.captured", s.piece(royal)))
	all.add(s.endings(func(outcome fairy.Outcome) bool { return outcome == fairy.Won || outcome == fairy.Lost })...)
	all.addIf(rules.Results.BareRoyalLoses, say("rule.bare", s.piece(royal)))
	all.addIf(rules.Results.PerpetualCheckLoses, say("rule.perpetual"))
	rival := rules.Royal.Of(!s.black)
	all.addIf(royal == 0 && rival == 0, say("rule.no_royal"))
	all.addIf(royal == 0 && rival != 0, say("rule.no_royal#one_side"))
	return all
}

func (s side) draws() []text.Text {
	all, results := s.endings(func(outcome fairy.Outcome) bool { return outcome == fairy.Drawn }), &s.Rules.Results
	if results.QuietMoves > 0 {
		all.add(say("rule.quiet", results.QuietMoves))
		for _, kind := range s.owned() {
			counts, oneWay := kind.Progress(s.black)
			all.addIf(counts && !oneWay, say("rule.progress", nameOf(kind)))
			all.addIf(oneWay, say("rule.progress#one_way", nameOf(kind)))
		}
	}
	all.addIf(results.WinsDraws.Of(false), say("rule.odds#white"))
	all.addIf(results.WinsDraws.Of(true), say("rule.odds#black"))
	all.addIf(s.NeedsMaterial(), say("rule.material"))
	all.add(say("rule.agreement"))
	return all
}

// endings words those whose result a definition chooses, if that is wanted.
func (s side) endings(wanted func(fairy.Outcome) bool) (all sentences) {
	results, royal := &s.Rules.Results, s.Rules.Royal.Of(s.black)
	hasCheck := royal != 0 && s.Rules.MateWins
	all.addIf(hasCheck && wanted(results.Checkmate), say("rule.mate", s.piece(royal), result(results.Checkmate)))
	if wanted(s.Rules.Extinction.Result) {
		all.add(s.extinction())
	}
	if wanted(s.Rules.LineUp.Result) {
		all.add(s.lineUp()...)
	}
	all.addIf(hasCheck && wanted(results.Stalemate), say("rule.stalemate", result(results.Stalemate)))
	all.addIf(!hasCheck && wanted(results.Stalemate), say("rule.stalemate#no_check", result(results.Stalemate)))
	switch {
	case results.Repetitions == 0 || !wanted(results.Repetition):
	case results.Repetition == fairy.Drawn:
		all.add(say("rule.repetition", results.Repetitions))
	default:
		all.add(say("rule.repetition#decides", results.Repetitions, result(results.Repetition)))
	}
	return all
}

func (s side) extinction() text.Text {
	rule := &s.Rules.Extinction
	kinds := s.pieces(rule.Kinds)
	switch {
	case rule.All && rule.Count == 0:
		return say("rule.extinct#all", result(rule.Result))
	case rule.All:
		return say("rule.extinct#all_but", rule.Count, result(rule.Result))
	case rule.Count == 0:
		return say("rule.extinct#kind", anyOf(kinds), result(rule.Result))
	default:
		return say("rule.extinct#kind_but", rule.Count, anyOf(kinds), result(rule.Result))
	}
}

func (s side) lineUp() (all sentences) {
	rule := &s.Rules.LineUp
	all.addIf(!rule.Gaps, say("rule.line", rule.Count, result(rule.Result)))
	all.addIf(rule.Gaps, say("rule.line#gaps", rule.Count, result(rule.Result)))
	if rule.Kinds != "" {
		all.add(say("rule.line_pieces", anyOf(s.pieces(rule.Kinds))))
	}
	all.addIf(!rule.Files, say("rule.line_not#files"))
	all.addIf(!rule.Ranks, say("rule.line_not#ranks"))
	all.addIf(!rule.Diagonals, say("rule.line_not#diagonals"))
	return all
}

func (s side) goal() (all sentences) {
	goal := &s.Rules.Goal
	if goal.Squares.Of(s.black) == (fairy.Region{}) {
		return nil
	}
	if letter := goal.Piece.Of(s.black); letter == 0 {
		all.add(say("rule.goal#any", s.squares(goal.Squares.Of)))
	} else {
		all.add(say("rule.goal", s.piece(letter), s.squares(goal.Squares.Of)))
	}
	all.addIf(goal.Count > 1, say("rule.goal_count", goal.Count))
	all.addIf(goal.Count > 1 && goal.Blocked, say("rule.goal_blocked"))
	all.addIf(goal.Reply, say("rule.goal_reply"))
	return all
}
