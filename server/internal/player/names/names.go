// Package names makes and checks display names.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// MaxLength is in characters.
const MaxLength = 24

var errBadName = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.bad_name")

var (
	adjectives = strings.Fields(`Amber Bold Brave Breezy Bright Calm Clever Cosmic Daring Eager Fancy Gentle Golden Happy Jolly Keen
		Lively Lucky Merry Mighty Misty Nimble Noble Plucky Quick Quiet Royal Silver Snowy Sunny Swift Witty`)
	animals = strings.Fields(`Badger Beaver Bison Camel Crane Dolphin Eagle Falcon Ferret Finch Fox Gecko Hare Hedgehog Heron Ibex Koala
		Lemur Llama Lynx Magpie Marten Moose Otter Owl Panda Penguin Puffin Raven Robin Seal Tiger Toucan Turtle Walrus Wombat Zebra`)
)

// Generate returns the name for a number. The lengths of the word lists and the
// stride have no common factor, so consecutive numbers cover every pair.
func Generate(n uint32) string {
	const stride = 13 // keeps neighbours from looking alphabetical
	at := uint64(n) * stride
	return adjectives[at%uint64(len(adjectives))] + " " + animals[at%uint64(len(animals))]
}

// IsGenerated reports whether Generate could have made a name.
func IsGenerated(name string) bool {
	adjective, animal, _ := strings.Cut(name, " ")
	return slices.Contains(adjectives, adjective) && slices.Contains(animals, animal)
}

// Clean returns a name of any script in its stored form, or a refusal. Characters
// that could steer a terminal or reorder the text around it are not allowed.
func Clean(name string) (string, error) {
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	if !utf8.ValidString(name) {
		return "", errBadName
	}
	length, readable := 0, false
	for _, r := range name {
		if !isAllowed(r) {
			return "", errBadName
		}
		length++
		readable = readable || isReadable(r)
	}
	if !readable || length > MaxLength {
		return "", errBadName
	}
	return name, nil
}

// Salvage returns as much of any text as Clean would allow, which may be nothing.
func Salvage(text string) string {
	var kept []rune
	for _, r := range norm.NFC.String(strings.Join(strings.Fields(text), " ")) {
		if len(kept) < MaxLength && isAllowed(r) {
			kept = append(kept, r)
		}
	}
	name, _ := Clean(string(kept))
	return name
}

func isAllowed(r rune) bool { return unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) }

// isReadable leaves out the Hangul fillers, which are letters that draw nothing.
func isReadable(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}
