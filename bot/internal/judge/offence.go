package judge

// offence is what one side, playing upwards, could do with its next roll.
type offence struct {
	us, them    army
	ours, empty uint64
	hits        [3]army // what each kind attacks with its first, second and third die
	moves       [2]army // where it can stand after one die, and after two
	origins     army    // from where each kind attacks their king
	guarded     uint64  // what any kind attacks at once
	screens     uint64  // the pieces of either side that alone keep a slider from their king
	strikes     rollSet // the rolls that capture their king
}

func (o *offence) survey() {
	o.ours = o.us.all()
	theirs := o.them.all()
	o.empty = ^(o.ours | theirs)
	for kind, from := range &o.us {
		for die := range o.moves {
			hit := attacks(kind, from, o.empty)
			if kind == pawn {
				from = pushes(from, o.empty) | hit&theirs
			} else {
				from = hit &^ o.ours
			}
			o.hits[die][kind], o.moves[die][kind] = hit, from
		}
		o.hits[2][kind] = attacks(kind, from, o.empty)
		o.guarded |= o.hits[0][kind]
	}
	target := o.them[king]
	diagonal, straight := diagonals(target, o.empty), straights(target, o.empty)
	o.origins = army{
		beside(target >> 8), lines[knight][first(target)], diagonal, straight, diagonal | straight, lines[king][first(target)],
	}
	o.findStrikes()
}

// findStrikes estimates the king's danger at a small part of the cost of the
// exact count. It misses some rare ways, such as castling into an attack.
func (o *offence) findStrikes() {
	target := o.them[king]
	for kind := range kinds {
		o.allow(o.hits[0][kind]&target, kind, anyDie, anyDie)
		o.allow(o.hits[1][kind]&target, kind, kind, anyDie)
		o.allow(o.hits[2][kind]&target, kind, kind, kind)
	}
	if (o.moves[0][pawn]|o.moves[1][pawn])&rank8 != 0 {
		for kind := knight; kind <= queen; kind++ {
			promoted := o.moves[0][pawn] & rank8
			o.allow(promoted&o.origins[kind], pawn, kind, anyDie)
			o.allow(o.moves[1][pawn]&rank8&o.origins[kind], pawn, pawn, kind)
			o.allow(attacks(kind, promoted, o.empty)&^o.ours&o.origins[kind], pawn, kind, kind)
		}
	}
	for kind := bishop; kind <= queen; kind++ {
		for sliders := o.us[kind]; sliders != 0; sliders &= sliders - 1 {
			o.findDiscoveries(kind, first(sliders), first(target))
		}
	}
}

// allow adds the rolls that hold the three dice, unless condition is empty.
func (o *offence) allow(condition uint64, a, b, c int) {
	o.strikes |= holding[a][b][c] & rollSet(-some(condition))
}

// findDiscoveries adds a slider's strikes for which other pieces clear the way.
func (o *offence) findDiscoveries(kind, from, target int) {
	if lines[kind][from]>>target&1 != 0 {
		path := between[from][target]
		blockers := path &^ o.empty
		if count(blockers) == 1 {
			o.screens |= blockers
		}
		switch {
		case count(blockers) == 1 && blockers&o.ours == 0:
			for other := range kinds { // one die takes the blocker, and another leaves
				if other != pawn || from&7 != target&7 {
					o.allow(o.hits[0][other]&blockers, other, other, kind)
				}
			}
		case count(blockers) == 1:
			if other, ok := o.clears(blockers, path); ok {
				o.allow(blockers, other, kind, anyDie)
			}
		case count(blockers) == 2:
			a, aOK := o.clears(blockers&-blockers, path)
			b, bOK := o.clears(blockers&(blockers-1), path)
			if aOK && bOK {
				o.allow(blockers, a, b, kind)
			}
		}
	}
	for corners := lines[kind][from] & lines[kind][target]; corners != 0; corners &= corners - 1 {
		corner := first(corners)
		path := between[from][corner] | between[corner][target] | 1<<corner&o.ours
		if blockers := path &^ o.empty &^ (1 << from); blockers&o.ours != 0 && blockers&(blockers-1) == 0 {
			if other, ok := o.clears(blockers, path); ok {
				o.allow(blockers, other, kind, kind)
			}
		}
	}
}

// clears returns the kind of the blocker, if it is ours and can leave the path.
func (o *offence) clears(blocker, path uint64) (kind int, ok bool) {
	if blocker&o.us[pawn] != 0 {
		return pawn, (pushes(blocker, o.empty)|beside(blocker<<8)&^o.empty&^o.ours)&^path != 0
	}
	for kind := knight; kind <= king; kind++ {
		if blocker&o.us[kind] != 0 {
			return kind, lines[kind][first(blocker)]&o.moves[0][kind]&^path != 0
		}
	}
	return 0, false
}
