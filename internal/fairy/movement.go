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
	wraps          bool           // so its aims depend on the board
	region         *Sides[Region] // where its moves may end, or nil for anywhere
	doubt          error
}

// ParseMovement compiles a definition such as "ifmnDfmWfceF". An error gives the
// place of the first character that is wrong, unsupported, or one path too many.
func ParseMovement(xbetza string) (*Movement, error) {
	m := &Movement{}
	if err := m.add(xbetza, nil); err != nil {
		return nil, err
	}
	m.prepare()
	return m, nil
}

// add compiles a definition. With a zone, its moves start only there.
func (m *Movement) add(xbetza string, zone *Sides[Region]) error {
	terms, err := parseTerms(xbetza)
	if err != nil {
		return err
	}
	first := len(m.legs)
	for _, t := range terms {
		switch {
		case t.atom.char == 'O' && zone != nil:
			err = t.atom.errorf("castling cannot depend on a square")
		case t.atom.char == 'O':
			err = m.addCastling(t)
		case t.atom.char == 'U':
			err = m.addTeleport(t)
		default:
			err = m.addPaths(t)
		}
		if err != nil {
			return err
		}
		if m.steps > maxSteps {
			return t.atom.errorf("the piece has too many paths: with this term they pass %d steps", maxSteps)
		}
		if twice := t.groups[0].only("i"); len(twice) > 1 && m.doubt == nil {
			m.doubt = twice[0].errorf("\"ii\", a move from any starting square, is not supported: write i for an unmoved piece, or list the squares in moves_on")
		}
	}
	for _, l := range m.legs[first:] {
		l.zone = zone
	}
	return nil
}

// prepare works out the chart and the shortcuts, once every leg is there.
func (m *Movement) prepare() {
	for i, l := range m.legs {
		m.survey(l, m.legs[i:i+1], map[course]bool{{slid: 1}: true})
		l.ray, l.hunts = l.isRay() && m.region == nil, l.mayTakeFoe()
		m.hasFirstMove = m.hasFirstMove || l.initial && l.zone == nil
	}
	m.wraps = !everyLeg(m.legs, func(l *leg) bool { return !l.wraps })
	m.takesEnPassant = !everyLeg(m.legs, func(l *leg) bool { return l.lands&onTrail == 0 })
}

// Doubt returns why the piece may not move as its author meant, or nil. It is about "ii",
// which is played as "i" so that older files and stored games keep their rules.
func (m *Movement) Doubt() error { return m.doubt }

// Region returns where a side's piece may end its moves, if it is confined.
func (m *Movement) Region(black bool) (_ Region, confined bool) {
	if m.region == nil {
		return Region{}, false
	}
	return m.region.Of(black), true
}

// Zones returns each region in which a side's piece has further moves.
func (m *Movement) Zones(black bool) (zones []Region) {
	for _, l := range m.legs {
		if l.zone != nil && !slices.Contains(zones, l.zone.Of(black)) {
			zones = append(zones, l.zone.Of(black))
		}
	}
	return zones
}

// WithEnPassantOnJoints returns a copy whose moves can be taken en passant on
// each empty square between two legs. The notation has no way to say so.
func (m *Movement) WithEnPassantOnJoints() *Movement {
	copied := *m
	copied.jointEP = true
	return &copied
}

// Moves returns each move of the piece on a square once, with no regard for check or promotion.
func (m *Movement) Moves(b *Board, from Square) []Move {
	return withoutTwins(m.appendMoves(nil, b, from))
}

func (m *Movement) addTeleport(t term) error {
	if len(t.groups) > 1 || len(t.groups[0]) != len(t.groups[0].only("mcdktui")) || t.reach >= 0 {
		return t.atom.errorf("U is supported as a single leg with no range, and only with m, c, d, k, t, u and i")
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
	if t.groups[0].has("qz") {
		m.addCurves(t, a.ring(), plans[0])
		return nil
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

// addCurves adds a circular or crooked rider's paths: two from each first step, one bending each way.
func (m *Movement) addCurves(t term, r ring, p plan) {
	for heading := range r {
		for _, way := range [...]int{1, len(r) - 1} {
			if p.turns&(1<<heading) == 0 {
				continue
			}
			l := &leg{style: p.style, step: r[heading], reach: 2 * unlimited, curve: []vector{r[heading], r[(heading+2*way)%len(r)]}}
			if t.groups[0].has("q") {
				l.reach, l.curve = len(r)-1, nil
				for i := range r {
					l.curve = append(l.curve, r[(heading+i*way)%len(r)])
				}
			}
			if t.reach > 0 {
				l.reach = min(l.reach, t.reach)
			}
			m.legs, m.steps = append(m.legs, l), m.steps+l.reach
		}
	}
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
			if l.wraps {
				steps = l.reach
			}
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
