package fairy

// chart says what a piece could do at each offset from itself, on some board.
type chart [2*unlimited + 1][2*unlimited + 1]ability

type ability uint8

const (
	mayTake      ability = 1 << iota // in any way
	moves                            // this and the next three need no other piece
	captures                         // by ending there
	snatches                         // takes without ending there
	movesAtFirst                     // only while unmoved
	needsOthers                      // moves or captures there, past a screen or a victim
)

func (c *chart) at(offset vector) *ability { return &c[offset.y+unlimited][offset.x+unlimited] }

// course is where the legs so far could have led.
type course struct {
	at      vector
	slid    int
	initial bool
	helped  bool // another piece had to be in the way
}

// survey marks what legs of the tree at root can do after any of the courses. Paths
// that meet go on as one course, or the work would multiply with each leg.
func (m *Movement) survey(root *leg, legs []*leg, courses map[course]bool) {
	for _, l := range legs {
		onwards := map[course]bool{}
		for from := range courses {
			m.surveyLeg(root, l, from, onwards)
		}
		m.survey(root, l.next, onwards)
	}
}

func (m *Movement) surveyLeg(root, l *leg, from course, onwards map[course]bool) {
	first, last := 1, l.reach
	if l.sameLength {
		first, last = from.slid, from.slid
	} else if l.jumps && l.reach > 1 {
		first = 2
	}
	next := from
	next.initial, next.helped = from.initial || l.initial, from.helped || l.jumps && l.reach == 1
	for steps := 1; steps <= last; steps++ {
		if next.at = next.at.plus(l.stepAt(steps)); steps < first {
			continue
		} else if next.at.length() > unlimited {
			return
		}
		if l.reach > 1 {
			next.slid = steps
		}
		can := abilityOf(l, next)
		*m.chart.at(next.at) |= can
		if can&mayTake != 0 {
			m.aims.add(next.at, root)
		}
		if !l.final() {
			joint := next
			joint.helped = next.helped || l.lands&onEmpty == 0
			onwards[joint] = true
		}
	}
}

func abilityOf(l *leg, c course) (a ability) {
	takesFoes := l.lands&(onFoe|onRoyalFoe) != 0
	if takesFoes {
		a = mayTake
	}
	switch {
	case !l.final() && takesFoes:
		return a | snatches
	case !l.final() || !takesFoes && l.lands&onEmpty == 0:
		return a
	case c.helped:
		return a | needsOthers
	case c.initial:
		return a | movesAtFirst
	}
	if takesFoes {
		a |= captures
	}
	if l.lands&onEmpty != 0 {
		a |= moves
	}
	return a
}

// diagramReach returns how far a diagram shows each way: all that the piece does, within limits.
func (c *chart) diagramReach() int {
	const least, most = 2, 4
	reach := least
	for y := -most; y <= most; y++ {
		for x := -most; x <= most; x++ {
			if offset := (vector{x, y}); c.at(offset).symbol() != '.' {
				reach = max(reach, offset.length())
			}
		}
	}
	return reach
}

// Diagram draws the movement on 5 to 9 squares each way, forwards being up. Each is one of:
//
//	@  the piece           o  moves or captures    x  takes without stopping
//	m  only moves          c  only captures        X  both o and x
//	i  on its first move   h  past another piece   .  nothing
func (m *Movement) Diagram() (rows []string) {
	reach := m.chart.diagramReach()
	for y := reach; y >= -reach; y-- {
		var row []byte
		for x := -reach; x <= reach; x++ {
			row = append(row, m.chart.at(vector{x, y}).symbol())
		}
		if y == 0 {
			row[reach] = '@'
		}
		rows = append(rows, string(row))
	}
	return rows
}

var symbols = []struct {
	ability
	char byte
}{
	{moves | captures | snatches, 'X'}, {moves | captures, 'o'}, {moves, 'm'}, {captures, 'c'},
	{snatches, 'x'}, {movesAtFirst, 'i'}, {needsOthers, 'h'},
}

func (a ability) symbol() byte {
	for _, s := range symbols {
		if a&s.ability == s.ability {
			return s.char
		}
	}
	return '.'
}
