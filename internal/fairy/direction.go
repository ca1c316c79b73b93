package fairy

import "strings"

// ring is the eight directions that an atom's legs can take, clockwise, so that
// a turn of 45° is a step along it.
type ring [8]vector

var compass = ring{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

// symmetry says how direction letters are read.
type symmetry uint8

const (
	orthogonal symmetry = iota
	diagonal
	oblique
	eightfold // K, Q, and the turn before every later leg
)

type atom struct {
	leap     vector
	symmetry symmetry
	slides   bool
}

var atoms = map[byte]atom{
	'W': {leap: vector{0, 1}}, 'D': {leap: vector{0, 2}}, 'H': {leap: vector{0, 3}},
	'F': {vector{1, 1}, diagonal, false}, 'A': {vector{2, 2}, diagonal, false}, 'G': {vector{3, 3}, diagonal, false},
	'N': {vector{1, 2}, oblique, false},
	'C': {vector{1, 3}, oblique, false}, 'L': {vector{1, 3}, oblique, false},
	'Z': {vector{2, 3}, oblique, false}, 'J': {vector{2, 3}, oblique, false},
	'K': {vector{0, 1}, eightfold, false}, 'Q': {vector{0, 1}, eightfold, true},
	'R': {vector{0, 1}, orthogonal, true}, 'B': {vector{1, 1}, diagonal, true},
}

func (a atom) ring() (r ring) {
	if short, long := a.leap.x, a.leap.y; a.symmetry == oblique {
		return ring{{short, long}, {long, short}, {long, -short}, {short, -long}, {-short, -long}, {-long, -short}, {-long, short}, {-short, long}}
	}
	for i, v := range compass {
		r[i] = v.times(a.leap.length())
	}
	return r
}

// directions is a set of places on a ring.
type directions uint8

const (
	allDirections directions = 0xff
	evenPlaces    directions = 0x55
	straightBack  directions = 1 << 4
)

func (r ring) where(test func(vector) bool) (set directions) {
	for i, v := range r {
		if test(v) {
			set |= 1 << i
		}
	}
	return set
}

func vertical(char byte) bool { return strings.IndexByte("fbv", char) >= 0 }

// half returns the directions that gain any ground the way that a letter points.
func (r ring) half(char byte) directions {
	return r.where(func(v vector) bool {
		return map[byte]bool{'f': v.y > 0, 'b': v.y < 0, 'v': v.y != 0, 'r': v.x > 0, 'l': v.x < 0, 's': v.x != 0}[char]
	})
}

// mostly returns the directions that go further that way than across it.
func (r ring) mostly(char byte) directions {
	return r.half(char) & r.where(func(v vector) bool { return abs(v.x) != abs(v.y) && vertical(char) == (abs(v.y) > abs(v.x)) })
}

// choose reads direction letters. With none it returns every direction that the symmetry has.
func (r ring) choose(s symmetry, letters group) (set directions, _ error) {
	if len(letters) == 0 {
		set = allDirections
	}
	for len(letters) > 0 {
		if len(letters) > 1 {
			if pair, ok := r.pair(s, letters[0].char, letters[1].char); ok {
				set, letters = set|pair, letters[2:]
				continue
			}
		}
		switch first := letters[0]; {
		case first.char == 'h':
			return 0, first.errorf("'h' follows f, b, l or r, or comes before l or r on a knight's kind of leap")
		case s == diagonal:
			set |= r.half(first.char)
		default:
			set |= r.mostly(first.char)
		}
		letters = letters[1:]
	}
	return set & [...]directions{orthogonal: evenPlaces, diagonal: ^evenPlaces, oblique: allDirections, eightfold: allDirections}[s], nil
}

// pair returns what two letters mean together, if they combine.
func (r ring) pair(s symmetry, first, second byte) (directions, bool) {
	oneWay := strings.IndexByte("fblr", first) >= 0
	switch {
	case first == 'h' && second == 'r':
		return evenPlaces, s == oblique
	case first == 'h':
		return ^evenPlaces, s == oblique && second == 'l'
	case second == 'h':
		return r.half(first), oneWay
	case first == second && s == diagonal:
		return r.half(first), true
	case first == second:
		return r.mostly(first), true
	case vertical(first) == vertical(second) || s == orthogonal:
		return 0, false
	case s == oblique:
		return r.half(first) & r.mostly(second), oneWay
	default:
		return r.half(first) & r.half(second), oneWay || s == diagonal
	}
}
