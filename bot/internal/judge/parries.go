package judge

import "math/bits"

// reaching returns the rolls on which one or two equal dice hit one of the squares.
func reaching(hits *[3]army, squares uint64) (rolls rollSet) {
	for kind := range kinds {
		rolls |= holding[kind][anyDie][anyDie]&rollSet(-some(hits[0][kind]&squares)) |
			holding[kind][kind][anyDie]&rollSet(-some(hits[1][kind]&squares))
	}
	return rolls
}

// parries counts, if the other side attacks our king at once, the ordered rolls
// that have no plain answer, and those that cannot capture an attacker.
func (o *offence) parries(other *offence) (unparried, unpunished int) {
	var attackers uint64
	for kind, squares := range &other.us {
		attackers |= squares & other.origins[kind]
	}
	if attackers == 0 {
		return 0, 0
	}
	attackers = bits.ReverseBytes64(attackers)
	captures := reaching(&o.hits, attackers)
	var answers rollSet
	if count(attackers) == 1 {
		path := between[first(attackers)][first(o.us[king])]
		answers = captures | reaching(&[3]army{o.moves[0], o.moves[1]}, path)
	}
	if o.moves[0][king]&^bits.ReverseBytes64(other.guarded) != 0 {
		answers |= holding[king][anyDie][anyDie]
	}
	return OrderedRolls - answers.ways(), OrderedRolls - captures.ways()
}
