package fairy

import "slices"

// maxSteps bounds the squares that one piece may have to look at, on the worst board.
const maxSteps = 10_000

// Movement is a compiled XBetza definition.
type Movement struct {
	legs      []*leg
	castlings []castling
	steps     int
	jointEP   bool
	chart     chart
	aims      aims
	// hasFirstMove says that the piece loses a move, other than castling, once it has moved.
	hasFirstMove   bool
	takesEnPassant bool
}

// ParseMovement compiles a definition such as "ifmnDfmWfceF". An error gives the
// place of the first character that is wrong, unsupported, or one path too many.
func ParseMovement(xbetza string) (*Movement, error) {
	terms, err := parseTerms(xbetza)
	if err != nil {
		return nil, err
	}
	m := &Movement{}
	for _, t := range terms {
		switch t.atom.char {
		case 'O':
			err = m.addCastling(t)
		case 'U':
			err = m.addTeleport(t)
		default:
			err = m.addPaths(t)
		}
		if err != nil {
			return nil, err
		}
		if m.steps > maxSteps {
			return nil, t.atom.errorf("the piece has too many paths: with this term they pass %d steps", maxSteps)
		}
	}
	for i, l := range m.legs {
		m.survey(l, m.legs[i:i+1], map[course]bool{{slid: 1}: true})
		l.ray, l.hunts = l.isRay(), l.mayTakeFoe()
		m.hasFirstMove = m.hasFirstMove || l.initial
	}
	m.takesEnPassant = !everyLeg(m.legs, func(l *leg) bool { return l.lands&onTrail == 0 })
	return m, nil
}

// WithEnPassantOnJoints returns a copy whose moves can be taken en passant on
// each empty square between two legs. The notation has no way to say so.
func (m *Movement) WithEnPassantOnJoints() *Movement {
	copied := *m
	copied.jointEP = true
	return &copied
}

// Moves returns each move of the piece on a square once, with no regard for check or promotion.
func (m *Movement) Moves(b *Board, from Square) []Move { return m.appendMoves(nil, b, from) }

func (m *Movement) addTeleport(t term) error {
	if len(t.groups) > 1 || len(t.groups[0]) != len(t.groups[0].only("mcdkui")) || t.reach >= 0 {
		return t.atom.errorf("U is supported as a single leg with no range, and only with m, c, d, k, u and i")
	}
	plans, _ := t.plans(atoms['W']) // those modes have no error
	for x := -unlimited; x <= unlimited; x++ {
		for y := -unlimited; y <= unlimited; y++ {
			if x != 0 || y != 0 {
				m.legs, m.steps = append(m.legs, &leg{style: plans[0].style, step: vector{x, y}, reach: 1}), m.steps+1
			}
		}
	}
	return nil
}

func (m *Movement) addPaths(t term) error {
	a := atoms[t.atom.char]
	plans, err := t.plans(a)
	if err != nil {
		return err
	}
	first := branch{reach: reachOf(a.slides), slides: a.slides, ways: 1}
	if t.reach == 0 {
		first.reach = unlimited
	} else if t.reach > 0 {
		first.reach = min(t.reach, unlimited)
	}
	m.legs = append(m.legs, m.grow(a.ring(), plans, first)...)
	return nil
}

// branch is where a tree of legs goes on.
type branch struct {
	before  []*leg
	heading int  // on the ring
	reach   int  // of the next leg
	slides  bool // whether the legs after that do
	ways    int  // how many squares the next leg can start from
}

func reachOf(slides bool) int {
	if slides {
		return unlimited
	}
	return 1
}

// grow gives each plan its directions. It gives up once the piece has too many steps.
func (m *Movement) grow(r ring, plans []plan, b branch) (legs []*leg) {
	p := plans[0]
	if p.keeps {
		b.reach = b.before[len(b.before)-1].reach
	}
	for turn := range r {
		for swaps, lands := range [...]landing{p.lands, p.swapped} {
			if p.turns&(1<<turn) == 0 || lands == 0 || m.steps > maxSteps {
				continue
			}
			heading := (b.heading + turn) % len(r)
			l := &leg{style: p.style, step: r[heading], reach: b.reach}
			l.lands, l.trails = lands, l.trails || l.lame && l.reach > 1
			steps := min(l.reach, unlimited/l.step.length())
			m.steps += b.ways * steps
			legs = append(legs, l)
			if len(plans) == 1 {
				l.shoots = shooting(b.before, l)
				continue
			}
			next := branch{before: append(slices.Clip(b.before), l), heading: heading, slides: b.slides, ways: b.ways}
			if swaps == 1 {
				next.slides = l.reach == 1
			}
			if lands&onEmpty != 0 && !l.sameLength {
				next.ways *= steps
			}
			if lands&onScreen != 0 && lands&taking != 0 {
				next.ways *= 2
			}
			next.reach = reachOf(next.slides)
			l.next = m.grow(r, plans[1:], next)
		}
	}
	return legs
}
