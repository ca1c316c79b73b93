package rulebook

import (
	"slices"
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func (s side) board() []text.Text {
	var all sentences
	all.addIf(s.River > 0, say("rule.river", s.River, s.River+1))
	all.addIf(!s.Rules.BlackStarts, say("rule.first#white"))
	all.addIf(s.Rules.BlackStarts, say("rule.first#black"))
	return all
}

func (s side) moves() []text.Text {
	var all sentences
	all.addIf(s.Rules.MustCapture, say("rule.must_capture"))
	all.addIf(s.Rules.NoChecks, say("rule.no_checks"))
	all.addIf(s.Rules.NoFacing, say("rule.no_facing", s.piece(s.Rules.Royal.Of(s.black))))
	rival := s.Rules.Royal.Of(!s.black)
	for _, kind := range s.owned() {
		all.add(s.regions(kind)...)
		all.add(s.promotion(kind)...)
		all.addIf(kind.Movement.Wraps(), say("rule.wraps", nameOf(kind)))
		all.addIf(kind.Movement.Tame() && rival != 0, say("rule.tame", nameOf(kind), s.piece(rival)))
		all.addIf(kind.Movement.TakesEnPassant(), say("rule.en_passant", nameOf(kind)))
	}
	return append(all, s.castling()...)
}

func (s side) regions(kind *fairy.Kind) (all sentences) {
	region := func(black bool) fairy.Region {
		within, _ := kind.Movement.Region(black)
		return within
	}
	if within, confined := kind.Movement.Region(s.black); confined && !s.Everywhere(within) {
		all.addIf(within == fairy.Region{}, say("rule.region#none", nameOf(kind)))
		all.addIf(within != fairy.Region{}, say("rule.region", nameOf(kind), s.squares(region)))
	}
	for i, zone := range kind.Movement.Zones(s.black) {
		all.addIf(zone != fairy.Region{}, say("rule.zone", nameOf(kind), s.squares(func(black bool) fairy.Region {
			if zones := kind.Movement.Zones(black); i < len(zones) {
				return zones[i]
			}
			return fairy.Region{}
		})))
	}
	return all
}

func (s side) promotion(kind *fairy.Kind) (all sentences) {
	rule, choices := &s.Rules.Promotion, kind.Promotions(s.black)
	if choices == nil || rule.Zone.Of(s.black) == (fairy.Region{}) {
		return nil
	}
	var names []text.Text
	for _, piece := range choices {
		names = append(names, nameOf(s.Kind(piece)))
	}
	switch zone := s.squares(rule.Zone.Of); {
	case len(names) == 0:
		all.addIf(!rule.Optional, say("rule.promotion#barred", nameOf(kind), zone))
	case rule.Optional:
		all.add(say("rule.promotion#optional", zone, nameOf(kind), anyOf(names)))
	default:
		all.add(say("rule.promotion", zone, nameOf(kind), anyOf(names)))
	}
	return all
}

func (s side) castling() (all sentences) {
	if listed := s.Rules.Castlings.Of(s.black); len(listed) > 0 {
		king := s.Kind(s.Start().Position().Board().At(listed[0].From))
		return sentences{say("rule.castling#listed", nameOf(king), s.places(func(black bool) string {
			var ends []string
			for _, castling := range s.Rules.Castlings.Of(black) {
				ends = append(ends, castling.To.String())
			}
			slices.Sort(ends)
			return strings.Join(ends, ", ")
		}))}
	}
	for _, kind := range s.owned() {
		if steps := kind.Movement.CastlingSteps(); len(steps) == 1 {
			all.add(say("rule.castling", nameOf(kind), steps[0]))
		} else if len(steps) > 1 {
			all.add(say("rule.castling#up_to", nameOf(kind), slices.Max(steps)))
		}
	}
	all.addIf(len(all) == 0 && s.Rules.Royal.Of(s.black) != 0, say("rule.castling#none"))
	return all
}
