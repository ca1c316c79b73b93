package stored

import (
	"cmp"
	"slices"
	"time"
)

const (
	// enoughMistakes is how many a player has to practise before the search for more rests.
	enoughMistakes = 20
	// MaxMistakes leaves room for those of the last game that was searched.
	MaxMistakes = enoughMistakes + 2
)

// AnalysisKey names the value that holds a game's Analysis. Whoever deletes the game deletes that too.
func AnalysisKey(game string) string { return "analysis/" + game }

// Day counts days in UTC from 1970.
func Day(at time.Time) uint32 { return uint32(at.Unix() / (24 * 60 * 60)) }

// EnsurePractice returns the profile's own Practice, to change.
func (x *Profile) EnsurePractice() *Practice {
	if x.Practice == nil {
		x.Practice = &Practice{}
	}
	return x.Practice
}

// WantsSearch reports whether the player has room for more mistakes, and a game that is yet to be searched for them.
func (x *Profile) WantsSearch() bool {
	return len(x.GetPractice().GetMistakes()) < enoughMistakes && slices.ContainsFunc(x.GetHistory(), func(game *Finished) bool { return !game.GetSearched() })
}

// Mistake returns nil if that turn is not listed.
func (x *Practice) Mistake(game string, turn uint32) *Mistake {
	for _, mistake := range x.GetMistakes() {
		if mistake.GetGame() == game && mistake.GetTurn() == turn {
			return mistake
		}
	}
	return nil
}

// Add lists the worst of some mistakes, as far as there is room. A turn is listed once.
func (x *Practice) Add(mistakes []*Mistake) {
	worstFirst := func(a, b *Mistake) int { return cmp.Compare(b.GetLoss(), a.GetLoss()) }
	for _, mistake := range slices.SortedStableFunc(slices.Values(mistakes), worstFirst) {
		if len(x.GetMistakes()) < MaxMistakes && x.Mistake(mistake.GetGame(), mistake.GetTurn()) == nil {
			x.Mistakes = append(x.Mistakes, mistake)
		}
	}
}

// Drop takes one of the listed mistakes, or nil, off the list.
func (x *Practice) Drop(mistake *Mistake) {
	x.Mistakes = slices.DeleteFunc(x.Mistakes, func(m *Mistake) bool { return m == mistake })
}

// Next returns the worst mistake that has not been tried, else the one tried longest
// ago, else nil. It passes over a turn of a game.
func (x *Practice) Next(notGame string, notTurn uint32) *Mistake {
	passed := x.Mistake(notGame, notTurn)
	others := slices.DeleteFunc(slices.Clone(x.GetMistakes()), func(m *Mistake) bool { return m == passed })
	if len(others) == 0 {
		return nil
	}
	return slices.MinFunc(others, func(a, b *Mistake) int {
		return cmp.Or(cmp.Compare(a.GetTriedUnixMs(), b.GetTriedUnixMs()), cmp.Compare(b.GetLoss(), a.GetLoss()))
	})
}
