package fairy

import (
	"slices"
	"strings"
)

// Entry is a move with the two ways of naming it.
type Entry struct {
	Move
	// Name is the two squares and any promotion, as in "e7e8q", then "xd5" for each
	// victim on the way and "@a3" for an unloading. Where that leaves moves alike it
	// adds "&h1" for a castling partner, "xd5" for a victim en passant, and "/b3"
	// for each en-passant square.
	Name string
	// Clicks are the squares that a person chooses. None are the start of another
	// move's. Promotions share theirs, as can two moves of a very odd piece.
	Clicks []Square
}

// Entries names all the moves of a position. They are needed together, since a
// move is asked for no more than sets it apart from the others.
func Entries(moves []Move) []Entry {
	entries := make([]Entry, len(moves))
	for i, m := range moves {
		entries[i] = Entry{Move: m, Name: m.shortName()}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return int(a.from) - int(b.from) })
	for rest := entries; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].from == rest[0].from {
			count++
		}
		setApart(rest[:count])
		rest = rest[count:]
	}
	return entries
}

// setApart finishes the entries of one piece.
func setApart(entries []Entry) {
	alike := map[string][]Move{}
	for _, e := range entries {
		alike[e.Name] = append(alike[e.Name], e.Move)
	}
	for i := range entries {
		e := &entries[i]
		twins := alike[e.Name]
		e.Clicks = e.path(e.tellingTrail(twins))
		if len(twins) > 1 {
			e.Name += e.details()
		}
	}
	for i := range entries {
		e := &entries[i]
		rival := func(other Entry) bool { return other.Move != e.Move && startsWith(other.Clicks, e.Clicks) }
		if e.castling && slices.ContainsFunc(entries, rival) {
			e.Clicks = append(e.Clicks, e.carryFrom)
		}
	}
	for i := range entries {
		e := &entries[i]
		longer := func(other Entry) bool { return len(other.Clicks) > len(e.Clicks) && startsWith(other.Clicks, e.Clicks) }
		for slices.ContainsFunc(entries, longer) { // choosing the last square again says "stop here"
			e.Clicks = append(e.Clicks, e.Clicks[len(e.Clicks)-1])
		}
	}
}

func startsWith(clicks, start []Square) bool {
	return len(clicks) >= len(start) && slices.Equal(clicks[:len(start)], start)
}

func (m Move) shortName() string {
	name := m.from.String() + m.to.String()
	if m.promotion != 0 {
		name += strings.ToLower(string(m.promotion.Letter()))
	}
	name += m.chosenVictims().prefixed("x")
	if m.unloads() {
		name += "@" + m.carryTo.String()
	}
	return name
}

func (m Move) details() (text string) {
	if m.castling {
		text = "&" + m.carryFrom.String()
	}
	return text + m.victims[len(m.chosenVictims()):].prefixed("x") + m.trail.prefixed("/")
}

// tellingTrail returns the en-passant squares that some of a move's twins lack.
func (m Move) tellingTrail(twins []Move) (telling []Square) {
	for _, s := range m.trail.all() {
		if slices.ContainsFunc(twins, func(twin Move) bool { return !twin.trail.has(s) }) {
			telling = append(telling, s)
		}
	}
	return telling
}

// path returns the origin, the victims, where a piece is dropped, via, and the
// destination. A shooter's last victim comes after that.
func (m Move) path(via []Square) []Square {
	victims := m.chosenVictims().all()
	var shot []Square
	if m.shot {
		victims, shot = victims[:len(victims)-1], victims[len(victims)-1:]
	}
	if m.unloads() && m.carryTo != m.from {
		via = append([]Square{m.carryTo}, via...)
	}
	return slices.Concat([]Square{m.from}, victims, via, []Square{m.to}, shot)
}
