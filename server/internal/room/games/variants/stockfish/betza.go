package stockfish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const maxBetza = 128

// step is to the right and forwards.
type step struct{ x, y int }

// ray is one way in which a piece moves or captures. Fairy-Stockfish's Betza is read
// into these, since the same letters would not always mean the same in XBetza.
type ray struct {
	step
	manner
	atom    byte
	capture bool
}

// manner is what a term's modifiers and range say, directions and modes aside.
type manner struct {
	reach   int  // the most steps, or 0 for any number; a hopper's count from the piece, not the screen
	rides   bool // it is written as a rider, even if its reach is 1
	lame    bool
	hop     byte // 'p', 'g' or 0
	opening bool // only from the region of the double step
}

var (
	// leaps has the short and the long side of each atom.
	leaps   = map[byte]step{'W': {0, 1}, 'F': {1, 1}, 'D': {0, 2}, 'N': {1, 2}, 'A': {2, 2}, 'H': {0, 3}, 'C': {1, 3}, 'Z': {2, 3}, 'G': {3, 3}}
	aliases = map[byte]string{'K': "WF", 'Q': "WF", 'R': "W", 'B': "F", 'L': "C", 'J': "Z"}
)

// term is what has been read since the last atom.
type term struct {
	modes      string
	directions []string // of two letters each
}

func readBetza(text string) (rays []ray, _ error) {
	if len(text) > maxBetza {
		return nil, fmt.Errorf("the moves have more than %d characters", maxBetza)
	}
	var t term
	for i := 0; i < len(text); i++ {
		char, next := text[i], (text + " ")[i+1]
		_, isLeap := leaps[char]
		switch {
		case has("mcpgnie", char):
			t.modes += string(char)
		case has("fbvlrsh", char) && (next == char || has("fbvh", char) && has("lrsh", next) || has("lrsh", char) && has("fbvh", next)):
			t.directions, i = append(t.directions, text[i:i+2]), i+1
		case has("fbvlrsh", char):
			t.directions = append(t.directions, string([]byte{char, char}))
		case isLeap || aliases[char] != "":
			if next == char || has("0123456789", next) {
				i++
			}
			more, err := t.rays(char, next)
			if err != nil {
				return nil, err
			}
			rays, t = merged(rays, more), term{}
		default:
			return nil, fmt.Errorf("%.1q is not part of Fairy-Stockfish's Betza", text[i:])
		}
	}
	if t.modes != "" || t.directions != nil {
		return nil, fmt.Errorf("%.24q does not end in an atom", text)
	}
	return asPlayed(rays), cmp.Or(checkHoppers(rays), checkHorses(rays))
}

// asPlayed forgets how rays were written, which makes W1 the same as W.
func asPlayed(written []ray) (rays []ray) {
	for _, r := range written {
		if r.rides = false; !slices.Contains(rays, r) {
			rays = append(rays, r)
		}
	}
	return rays
}

func has(chars string, char byte) bool { return strings.IndexByte(chars, char) >= 0 }

// manner reads the modifiers, and the character after the atom.
func (t term) manner(atom, next byte) (m manner, _ error) {
	m = manner{reach: 1, lame: has(t.modes, 'n'), opening: has(t.modes, 'i')}
	ranged := has("0123456789", next)
	if ranged {
		m.reach = int(next - '0')
	} else if next == atom || has("RBQ", atom) {
		m.reach = 0
	}
	hops := strings.ContainsAny(t.modes, "pg")
	switch m.rides = !hops && (ranged || m.reach == 0); {
	case hops && (m.lame || !has("WFKRBQ", atom)):
		return m, fmt.Errorf("a hopper is supported only as R, B or Q")
	case m.lame && (m.rides || !has("NAZJD", atom)):
		return m, fmt.Errorf("n is supported only on one leap of N, A, Z or D")
	case m.rides && !has("WFKRBQN", atom):
		return m, fmt.Errorf("a range is supported only on W, F and N, not on %c", atom)
	case hops && ranged && m.reach != 1: // the range overrules a g
		m.hop = 'p'
	case hops && ranged || has(t.modes, 'g'):
		m.hop, m.reach = 'g', 0
	case hops:
		m.hop, m.reach = 'p', 0
	}
	return m, nil
}

func (t term) rays(atom, next byte) (rays []ray, _ error) {
	m, err := t.manner(atom, next)
	atoms, both := string(atom), !strings.ContainsAny(t.modes, "mc")
	if aliases[atom] != "" {
		atoms = aliases[atom]
	}
	for _, a := range []byte(atoms) {
		for _, s := range t.steps(leaps[a], len(atoms) == 1) {
			if both || has(t.modes, 'm') {
				rays = append(rays, ray{s, m, a, false})
			}
			if (both || has(t.modes, 'c')) && !m.opening { // there, a first move never captures
				rays = append(rays, ray{s, m, a, true})
			}
		}
	}
	return rays, err
}

var ways = map[byte]step{'f': {0, 1}, 'b': {0, -1}, 'r': {1, 0}, 'l': {-1, 0}}

// steps goes through a leap's eight images, each being its long side one way and its
// short side across. Two letters add up on a straight atom that is not half of K or Q.
func (t term) steps(leap step, alone bool) (steps []step) {
	directions := t.directions
	if leap.x == 0 && alone {
		directions = nil
		for _, letter := range strings.Join(t.directions, "") {
			directions = append(directions, string([]rune{letter, letter}))
		}
	}
	for _, image := range strings.Fields("fr rb bl lf fl lb br rf") {
		long, short := ways[image[0]], ways[image[1]]
		s := step{leap.y*long.x + leap.x*short.x, leap.y*long.y + leap.x*short.y}
		chooses := func(pair string) bool { return chooses(pair, image[0], image[1]) }
		if (directions == nil || slices.ContainsFunc(directions, chooses)) && !slices.Contains(steps, s) {
			steps = append(steps, s)
		}
	}
	return steps
}

func chooses(pair string, long, short byte) bool {
	axis, hand := byte('s'), "hl"
	if has("fb", long) {
		axis = 'v'
	}
	if ways[short] == (step{ways[long].y, -ways[long].x}) { // a turn to the right
		hand = "hr"
	}
	first, second := pair[0], pair[1]
	return pair == hand || second == 'h' && (first == long || first == short) ||
		(second == long || second == axis) && (first == second || first == short)
}

// merged adds rays. One replaces an earlier one of its own kind and direction, whatever their ranges.
func merged(rays, more []ray) []ray {
	for _, r := range more {
		rays = append(slices.DeleteFunc(rays, func(old ray) bool {
			return old.step == r.step && old.capture == r.capture && old.opening == r.opening && old.kind() == r.kind()
		}), r)
	}
	return rays
}

func (m manner) kind() string {
	switch {
	case m.hop != 0:
		return "hopper"
	case m.rides:
		return "rider"
	default:
		return "leaper"
	}
}

// checkHoppers refuses a hopper that shares its lines unevenly with another move that
// can be blocked. Fairy-Stockfish would lend each the other's directions and range.
func checkHoppers(rays []ray) error {
	for _, hopper := range rays {
		for _, other := range rays {
			if hopper.hop == 0 || other.capture != hopper.capture || !other.sharesLines(hopper.step) || other.manner == hopper.manner || other.single() && !other.rides {
				continue
			}
			twin, mirror := hopper, other
			twin.step, mirror.step = other.step, hopper.step
			if other.reach != 0 || hopper.reach != 0 || other.opening != hopper.opening || !slices.Contains(rays, twin) || !slices.Contains(rays, mirror) {
				return fmt.Errorf("a hopper is not supported with a different move along the same lines")
			}
		}
	}
	return nil
}

// parallel reports whether two steps point the same way.
func (s step) parallel(other step) bool {
	return s.x*other.y == s.y*other.x && s.x*other.x+s.y*other.y > 0
}

// single reports whether it is one step to a neighbouring square.
func (r ray) single() bool { return r.reach == 1 && max(abs(r.x), abs(r.y)) == 1 }

// checkHorses refuses a lame knight's leap beside a nightrider's, which would make it leap.
func checkHorses(rays []ray) error {
	for _, horse := range rays {
		rides := func(r ray) bool { return r.atom == 'N' && r.rides && r.capture == horse.capture }
		if horse.atom == 'N' && horse.lame && slices.ContainsFunc(rays, rides) {
			return fmt.Errorf("nN is not supported with a nightrider's move")
		}
	}
	return nil
}

// sharesLines reports whether two steps are both along files, both along ranks, or
// both diagonal. A lame D counts as on files and ranks alike.
func (r ray) sharesLines(other step) bool {
	s := r.step
	return r.lame && r.atom == 'D' && other.x*other.y == 0 || s.x == 0 && other.x == 0 || s.y == 0 && other.y == 0 || s.x*s.x == s.y*s.y && other.x*other.x == other.y*other.y
}
