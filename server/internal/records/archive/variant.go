package archive

import (
	"cmp"
	"fmt"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

// Name returns what the game is called, fit to show.
func (g *Game) Name() string {
	if g.Variant == nil {
		return "Dice Chess"
	}
	return g.Variant.title()
}

// RulesMissing explains to a program without a game's Go code why it cannot replay that game.
func RulesMissing(name string) error {
	return fmt.Errorf("%q is a game written in Go, and this program does not have its rules; only a server built with that game can replay it", name)
}

func (v *Variant) title() string {
	return cmp.Or(names.Salvage(v.Name), names.Salvage(v.ID), "A game with no name")
}

func (v *Variant) writtenInGo() bool { return v != nil && v.Definition == "" }

// adopt makes v the offered variant of its id, unless that has other rules.
func (v *Variant) adopt(offered variants.List) error {
	own := offered.Find(v.ID)
	switch {
	case own == nil:
		return fmt.Errorf("the game is of %q, a variant that this server does not offer", v.title())
	case !sameRules(own.GetDefinition(), v.Definition):
		return fmt.Errorf("the game is of %q, which has other rules on this server than in the record", v.title())
	}
	v.Name, v.Definition = own.GetName(), own.GetDefinition()
	return nil
}

func sameRules(definition, other string) bool {
	if definition == other {
		return true
	}
	a, errA := fairy.ParseVariant(definition)
	b, errB := fairy.ParseVariant(other)
	return errA == nil && errB == nil && a.SameRules(b)
}
