package search

import "math"

// pawnLogOdds is roughly what a pawn of material adds to the log odds.
const pawnLogOdds = 0.1

// Effort bounds the first look at a roll.
type Effort struct {
	Positions int // how many to visit
	Keep      int // how many of the best to return
	// Slack is how far, in log odds, a position may hope to make up for having
	// less material than the best so far. Those further behind are not judged.
	Slack float64
	// Thin, unless 0, is how many positions to judge before taking only an ever
	// sparser sample of those with no more material than the best.
	Thin int
	// Exact has [Searcher.BestWith] count the danger to the king, and not estimate it.
	Exact bool
}

// sieve decides from material alone which positions are worth judging.
type sieve struct {
	effort          Effort
	bestLead        int     // the material lead of the best position so far
	leastLead       float64 // the lead that is needed to beat it
	judged, skipped int
}

// follow notes a new best position: its log odds are without the king's danger,
// and its chance is with it.
func (s *sieve) follow(lead int, logOdds, chance float64) {
	lostToDanger := logOdds - math.Log(chance/(1-chance))
	s.bestLead, s.leastLead = lead, float64(lead)-(lostToDanger+s.effort.Slack)/pawnLogOdds
}

func (s *sieve) passes(lead int) bool {
	if float64(lead) < s.leastLead {
		return false
	}
	if thin := s.effort.Thin; thin > 0 && lead <= s.bestLead && (s.skipped+1)*thin*thin <= s.judged*s.judged {
		s.skipped++
		return false
	}
	s.judged, s.skipped = s.judged+1, 0
	return true
}
