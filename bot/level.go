package bot

import (
	"fmt"
	"slices"
	"strings"
)

// Level is how well a bot plays. Its value says nothing of its strength: [Ladder] gives the order.
type Level uint8

const (
	// Easy plays each action at random.
	Easy Level = iota
	// Medium plays the turn that wins the most material.
	Medium
	// Hard weighs material, the danger to its king and its own attack.
	Hard
	// Expert plays for the best chance of winning, and thinks while time lasts.
	Expert
	// Master does the same with a larger network and a closer look at the replies.
	Master

	// Sleepy sees only captures one square ahead or aside, and forgets its king.
	Sleepy
	// Hasty takes the nearest piece within two squares, whatever it is worth, and forgets its king.
	Hasty
	// Eager takes the best piece that one action can, and prepares nothing.
	Eager
	// Careful plays as Medium, but keeps its king from plain danger. It never hunts the other.
	Careful
)

// Levels returns the main levels, Easy to Master, each at the index of its value.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert, Master} }

// Ladder returns every level, weakest first.
func Ladder() []Level {
	return []Level{Easy, Sleepy, Hasty, Eager, Medium, Careful, Hard, Expert, Master}
}

// Nearest returns the one of [Levels] that stands in for l where there are no
// levels in between. That is top at most.
func (l Level) Nearest(top Level) Level {
	switch l {
	case Sleepy, Hasty:
		l = Easy
	case Eager, Careful:
		l = Medium
	}
	return min(l, top)
}

var levelNames = [...]string{
	Easy: "easy", Sleepy: "sleepy", Hasty: "hasty", Eager: "eager", Medium: "medium",
	Careful: "careful", Hard: "hard", Expert: "expert", Master: "master",
}

// String returns the level's name in lower case, such as "easy".
func (l Level) String() string {
	if int(l) >= len(levelNames) {
		return fmt.Sprintf("Level(%d)", uint8(l))
	}
	return levelNames[l]
}

// ParseLevel is the inverse of [Level.String].
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames[:], name); i >= 0 {
		return Level(i), nil
	}
	var names []string
	for _, level := range Ladder() {
		names = append(names, level.String())
	}
	last := len(names) - 1
	return 0, fmt.Errorf("a bot's level is %s or %s, not %.16q", strings.Join(names[:last], ", "), names[last], name)
}
