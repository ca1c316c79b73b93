package fairy

import "slices"

// leg is a straight part of a path. With the legs that can follow it, it forms a tree.
type leg struct {
	style
	step   vector
	curve  []vector // the steps that it takes in turn, if it is curved
	reach  int      // the most steps
	shoots bool     // it ends the move by coming back from a distant victim
	next   []*leg
	// Of a first leg, for the shortcuts:
	ray   bool // see isRay
	hunts bool // it or a later leg can take an enemy
}

// style is what a leg's modifiers say, directions aside.
type style struct {
	lands      landing
	initial    bool
	sameLength bool // as the last sliding leg
	lame       bool // a piece in between blocks the leap
	jumps      bool // a leap needs a piece in between; a slide skips its first square
	trails     bool // the squares passed become en-passant squares
	toHalf     bool // it goes on only within its owner's half
	unloads    bool
	tame       bool // it takes no royal piece
	wraps      bool // the left and right edges join
	curved     bool
	zone       *Sides[Region] // where a first leg may start, or nil for anywhere
}

// landing is the set of things on which a leg may end.
type landing uint8

const (
	onEmpty landing = 1 << iota
	onFoe
	onRoyalFoe
	onFriend
	onTrail  // en passant
	onScreen // any piece, which is left alone

	taking = onFoe | onRoyalFoe | onFriend
)

func (l *leg) final() bool { return len(l.next) == 0 }

// stepAt returns the leg's nth step, counting from 1.
func (l *leg) stepAt(n int) vector {
	if l.curved {
		return l.curve[(n-1)%len(l.curve)]
	}
	return l.step
}

// plan is a leg as written, before it is given a direction.
type plan struct {
	style
	swapped landing // as lands, but slider and leaper swap afterwards
	turns   directions
	keeps   bool // it has the range of the leg before
}

// plans reads a term's groups. A final hop becomes two legs.
func (t term) plans(a atom) (plans []plan, err error) {
	for i, g := range t.groups {
		p, final := readModes(g, i == 0), i == len(t.groups)-1
		if err := t.checkModes(g, a, final); err != nil {
			return nil, err
		}
		switch turns := g.only(directionLetters); {
		case i == 0:
			p.toHalf, p.trails = t.toHalf, p.trails || t.toHalf
			p.turns, err = a.ring().choose(a.symmetry, turns)
		case len(turns) == 0:
			p.turns = ^straightBack
		default:
			p.turns, err = compass.choose(eightfold, turns)
		}
		if err != nil {
			return nil, err
		}
		if final && g.has("pg") {
			hop := p
			hop.lands &= onScreen
			plans = append(plans, hop)
			p = plan{style: style{lands: p.lands &^ onScreen, tame: p.tame, wraps: p.wraps}, turns: compass.mostly('f'), keeps: !g.has("g")}
		}
		if p.lands|p.swapped == 0 {
			p.lands = map[bool]landing{false: onEmpty, true: onEmpty | onFoe}[final]
		}
		plans = append(plans, p)
	}
	return plans, nil
}

func readModes(g group, first bool) (p plan) {
	for i, l := range g {
		p.lands |= map[byte]landing{'m': onEmpty, 'c': onFoe, 'k': onRoyalFoe, 'd': onFriend, 'e': onTrail, 'p': onScreen}[l.char]
		p.swapped |= map[byte]landing{'y': onEmpty, 'g': onScreen}[l.char]
		p.trails = p.trails || l.char == 'n' && (g[:i].has("n") || first && g[:i].has("i"))
	}
	if g.has("k") {
		p.lands &^= onFoe
	}
	p.initial, p.sameLength = g.has("i") && first, g.has("i") && !first
	p.lame, p.jumps, p.unloads = g.has("n"), g.has("j"), g.has("u")
	p.tame, p.wraps, p.curved = g.has("t"), g.has("o"), g.has("qz")
	return p
}

func (t term) checkModes(g group, a atom, final bool) error {
	refusals := []struct {
		chars, why string
		applies    bool
	}{
		{"j", "on a knight's kind of leap is not supported: write its path as legs, as in pafsW", a.symmetry == oblique},
		{"n", "has no one path on a camel's leap, which a straight step and then diagonal ones cannot make: write it as legs, as in mafmafsW", a.leap == vector{1, 3}},
		{"qz", "is supported only on a move of one leg, since a curve has no one direction to turn from or to", len(t.groups) > 1},
		{"qz", "is not supported with p, g, n, j, u or *", g.has("pgnju") || t.toHalf},
		{"z", "contradicts q", g.has("q")},
		{"z", "has no one path on a knight's kind of leap, which could turn by several angles: write each length as legs, as in NalNalarN", a.symmetry == oblique},
		{"t", "contradicts k", g.has("k")},
		{"j", "has nothing to jump on a single step", a.leap.length() == 1 && !a.slides && (t.reach == -1 || t.reach == 1)},
		{"j", "contradicts n", g.has("n")},
		{"y", "needs another leg after it", final},
		{"g", "and p cannot share the last leg", final && g.has("p")},
		{"e", "is supported only on the last leg", !final},
	}
	for _, r := range refusals {
		if l, found := g.find(r.chars); found && r.applies {
			return l.errorf("%q %s", l.char, r.why)
		}
	}
	return nil
}

// shooting reports whether a path, which ends with last, takes its victim out
// and back, either further than a king's step or from further than one away.
func shooting(before []*leg, last *leg) bool {
	if len(before) == 0 {
		return false
	}
	out, approach := before[len(before)-1], before[:len(before)-1]
	if out.lands&taking == 0 || last.step != out.step.times(-1) || !last.sameLength && max(last.reach, out.reach) > 1 {
		return false
	}
	var stand vector
	for _, l := range approach {
		stand = stand.plus(l.step)
	}
	slides := func(l *leg) bool { return l.reach > 1 }
	return out.step.length() > 1 || stand.length() > 1 || slices.ContainsFunc(before, slides)
}
