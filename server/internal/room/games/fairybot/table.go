package fairybot

// table remembers positions that have been searched. Its length is a power of two,
// and a newer position takes the place of an older, unless only its captures were searched.
type table []entry

type entry struct {
	key   uint64
	score int32 // a win's distance counts from this position
	move  moveNumber
	depth int8
	bound bound
}

// bound is what an entry's score says of the true one.
type bound uint8

const (
	atMost bound = iota + 1
	atLeast
	exact
)

func (t table) slot(key uint64) *entry { return &t[key&uint64(len(t)-1)] }

// find returns the zero entry for a position that it does not have.
func (t table) find(key uint64) entry {
	if e := t.slot(key); e.key == key {
		return *e
	}
	return entry{}
}

func (t table) keep(e entry, score, ply int) {
	e.score = int32(sooner(score, ply))
	if slot := t.slot(e.key); e.depth > 0 || slot.depth <= 0 {
		*slot = e
	}
}

// answers returns the entry's score, and whether that spares a search.
func (e entry) answers(depth, ply, alpha, beta int) (score int, enough bool) {
	score = sooner(int(e.score), -ply)
	return score, int(e.depth) >= depth && (e.bound == exact || e.bound == atLeast && score >= beta || e.bound == atMost && score <= alpha)
}

// sooner brings the end nearer by some plies, if the score foretells one.
func sooner(score, plies int) int {
	switch {
	case !decisive(score):
		return score
	case score > 0:
		return score + plies
	default:
		return score - plies
	}
}
