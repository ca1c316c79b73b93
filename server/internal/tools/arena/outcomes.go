package arena

import "github.com/rollroom/rollroom/engine"

// AddOutcomes counts a pair of games that were played elsewhere. A had White in the first.
func (t *Tally) AddOutcomes(first, second engine.Outcome) {
	t.addPair([]Game{{Outcome: first}, {Outcome: second}})
}
