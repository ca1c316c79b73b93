package bot

import (
	"fmt"
	"slices"
)

// Level is how well a bot plays.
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
	// Master does the same with a larger network and a deeper search.
	Master
)

// Levels returns every level, weakest first.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert, Master} }

var levelNames = [...]string{Easy: "easy", Medium: "medium", Hard: "hard", Expert: "expert", Master: "master"}

// String returns "easy", "medium", "hard" or "expert".
func (l Level) String() string {
	if int(l) >= len(levelNames) {
		return fmt.Sprintf("Level(%d)", uint8(l))
	}
	return levelNames[l]
}

// ParseLevel is the inverse of [Level.String].
func ParseLevel(name string) (Level, error) {
	i := slices.Index(levelNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("a bot's level is easy, medium, hard or expert, not %.16q", name)
	}
	return Level(i), nil
}
