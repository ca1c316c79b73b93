package names

import (
	"fmt"
	"strings"
	"unicode"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	errInvisible = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.name_invisible")
	errOffensive = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.name_offensive")
	errBlocked   = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.name_blocked")
	errStaff     = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.name_staff")
	errBot       = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.name_bot")
)

// Policy says which names a player may take. The zero Policy has the built-in
// rules alone. It is safe for concurrent use.
type Policy struct{ blocked wordList }

// NewPolicy returns the built-in rules with an operator's words or phrases on top.
func NewPolicy(blocked []string) (Policy, error) {
	for _, word := range blocked {
		if !strings.ContainsFunc(word, isReadable) {
			return Policy{}, fmt.Errorf("the blocked word %q has no letter or digit", word)
		}
	}
	return Policy{newWordList(blocked, isDistinctive)}, nil
}

// Check returns a person's name in its stored form, or a refusal that gives the reason.
func (p Policy) Check(name string) (string, error) {
	name, err := p.CheckProgram(name)
	if err == nil && IsBots(name) {
		return "", errBot
	}
	return name, err
}

// CheckProgram is Check for a player that is marked as a program, and so may be named like a bot.
func (p Policy) CheckProgram(name string) (string, error) {
	if strings.ContainsFunc(name, isInvisible) {
		return "", errInvisible
	}
	name, err := Clean(name)
	if err != nil || IsGenerated(name) {
		return name, err
	}
	switch read := readingsOf(name); {
	case read.has(slurs), read.has(profanity) && !isInnocentPhrase(name):
		return "", errOffensive
	case read.has(staff):
		return "", errStaff
	case read.has(p.blocked):
		return "", errBlocked
	}
	return name, nil
}

// IsBots reports whether a name could be taken for that of one of the server's bots.
func IsBots(name string) bool { return readingsOf(name).has(bots) }

// isInvisible leaves out the joiners and variation selectors, which some scripts and emoji need.
func isInvisible(r rune) bool {
	const blankBraille = '\u2800'
	return r == blankBraille || unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) && !unicode.Is(unicode.Join_Control, r)
}
