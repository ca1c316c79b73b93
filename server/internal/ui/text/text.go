// Package text is the catalogue of everything that the server says to players.
// Code names a text by its key in en.toml and passes arguments; only this
// package reads a wording. A Language words a text for a viewer.
package text

import (
	"fmt"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Text is an entry of the catalogue with its arguments. It is worded only when
// it is sent. The zero Text says nothing.
type Text struct {
	entry  *entry
	args   []any
	member string   // of a family: what stands for the star in its key
	worded *pb.Text // instead of all those, for a text that came in words
}

// New returns the text with a key. Its arguments are strings, numbers or other
// texts, in the order in which the English wording first names them. It panics
// if the catalogue has no such text.
func New(key string, args ...any) Text {
	t := Find(key, args...)
	if t.IsZero() {
		panic(fmt.Sprintf("the catalogue has no text %q with %d arguments", key, len(args)))
	}
	return t
}

// Find is New for a key that another node has sent. It returns the zero Text where New would panic.
func Find(key string, args ...any) Text {
	e := catalogue[key]
	if e == nil || len(args) != len(e.params) {
		return Text{}
	}
	return Text{entry: e, args: args}
}

// Parts returns what New was given. The key is empty for any other text.
func (t Text) Parts() (key string, args []any) {
	if t.entry == nil {
		return "", nil
	}
	return t.entry.key, t.args
}

// Worded wraps a text that is already in English, such as a refusal. It cannot hold
// other texts, since its arguments are plain strings. Nil gives the zero Text.
func Worded(worded *pb.Text) Text { return Text{worded: worded} }

// Side names a side.
func Side(side pb.Side) Text {
	if side == pb.Side_SIDE_BLACK {
		return New("side.black")
	}
	return New("side.white")
}

// And joins one or more texts into a list.
func And(items []Text) Text {
	list := items[0]
	for _, item := range items[1:] {
		list = New("list.and", list, item)
	}
	return list
}

// Member picks one of a family of texts, whose key ends in a star.
func (t Text) Member(name string) Text {
	t.member = name
	return t
}

// IsZero reports whether t says nothing.
func (t Text) IsZero() bool { return t.entry == nil && t.worded == nil }

// ID returns the stable id that clients see.
func (t Text) ID() string {
	switch {
	case t.entry == nil:
		return t.worded.GetId()
	case t.member != "":
		return strings.TrimSuffix(t.entry.id, "*") + t.member
	default:
		return t.entry.id
	}
}

// String returns the English wording.
func (t Text) String() string { return t.Wire().GetText() }

// Wire returns the text in English, or nil for the zero Text.
// Nobody may change the result.
func (t Text) Wire() *pb.Text { return English.Word(t) }
