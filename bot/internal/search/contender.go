package search

import (
	"math"

	"github.com/rollroom/rollroom/bot/internal/judge"
)

// repliesShare is the replies' part in a turn's score. The rest is the first estimate, whose errors are different ones.
const repliesShare = 0.85

var lineEffort = Effort{Positions: 400, Keep: 1, Slack: 0.2, Thin: 7, Exact: true}

// steps describe the rolls that follow the opponent's reply.
var steps = [...]struct {
	// stride takes each line to a new roll. These roots spread any number of lines
	// evenly over the rolls, and over their pairs. Every contender meets the same dice.
	stride float64
	// doubt is how many lines it takes to believe half of what they show. Deeper steps hold more luck.
	doubt float64
}{{math.Sqrt(3), 70}, {math.Sqrt(6), 300}, {math.Sqrt(19), 500}}

// contender is a turn, and what has been found of the play that follows it.
type contender struct {
	Candidate
	score float64

	effort  Effort // with which the replies were found
	replies [len(judge.Rolls)]Candidate
	// surprises sums, for each step of the lines, how much more it left this side than the network foretold.
	surprises [len(steps)]float64
	lines     [len(steps)]int
}

func (c *contender) estimate() float64 {
	replied := 0.0
	for i, roll := range &judge.Rolls {
		replied += (1 - c.replies[i].Chance) * float64(roll.Ways) / judge.OrderedRolls
	}
	for i, step := range &steps {
		replied += c.surprises[i] / (float64(c.lines[i]) + step.doubt)
	}
	return repliesShare*replied + (1-repliesShare)*c.Chance
}

// findReplies gives a contender the opponent's best turn on each roll, unless it has had as close a look.
// It returns false if the time ran out.
func (s *Searcher) findReplies(c *contender, effort Effort) bool {
	if c.effort.Positions >= effort.Positions {
		return true
	}
	for i, roll := range &judge.Rolls {
		if reply := s.opponent().BestWith(c.Next, roll, effort); reply.Chance > c.replies[i].Chance {
			c.replies[i] = reply
		}
		if s.late() {
			return false
		}
	}
	c.effort = effort
	return true
}

// playOn adds lines until the contender has so many. It returns false if the time ran out.
func (s *Searcher) playOn(c *contender, lines, depth int) bool {
	for line := c.lines[0]; line < lines; line++ {
		if s.playLine(c, line, depth); s.late() {
			return false
		}
	}
	return true
}

// playLine follows one reply with depth more turns. It ends early at a roll that
// captures a king, which is no surprise: that chance has been counted exactly.
func (s *Searcher) playLine(c *contender, line, depth int) {
	for step := range depth {
		c.lines[step]++
	}
	last, mover, sign := c.replies[rollOf(line, math.Phi)], s, 1.0
	for step := 0; step < depth && !last.final; step++ {
		next := mover.BestWith(last.Next, judge.Rolls[rollOf(line, steps[step].stride)], lineEffort)
		if !next.final {
			c.surprises[step] += sign * (next.Chance - (1 - last.Safe))
		}
		last, mover, sign = next, mover.opponent(), -sign
	}
}

// rollOf returns an index of judge.Rolls.
func rollOf(line int, stride float64) int {
	_, share := math.Modf(0.5 + float64(line)*stride)
	roll := 0
	for ways := int(share * judge.OrderedRolls); ways >= judge.Rolls[roll].Ways; roll++ {
		ways -= judge.Rolls[roll].Ways
	}
	return roll
}
