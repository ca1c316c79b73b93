package jsonfile

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// Value is valid JSON with no space around it, for a reader that takes many
// spellings. It points into the file's text, so what is passed over costs no memory.
type Value []byte

// IsObject reports whether the value is in braces.
func (v Value) IsObject() bool { return len(v) > 0 && v[0] == '{' }

// IsList reports whether the value is in brackets.
func (v Value) IsList() bool { return len(v) > 0 && v[0] == '[' }

// Entries yields the entries of a list, and nothing for any other value.
func (v Value) Entries() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for s := (scanner{v}); v.IsList() && s.more(); {
			if !yield(s.skip()) {
				return
			}
		}
	}
}

// First returns the first entry of a list, or nil.
func (v Value) First() Value {
	for entry := range v.Entries() {
		return entry
	}
	return nil
}

// Fields yields the fields of an object that are not null, and nothing for any other value.
func (v Value) Fields() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for s := (scanner{v}); v.IsObject() && s.more(); {
			quoted := s.name()
			if value := s.skip(); value[0] != 'n' && !yield(Field{value, quoted[1 : len(quoted)-1]}) {
				return
			}
		}
	}
}

// Text returns a string's content, nothing for null, and any other value as it is written.
func (v Value) Text() (text string, err error) {
	switch {
	case len(v) > maxText:
		err = fmt.Errorf("%w: it has a value of over %d KiB", ErrTooMuch, maxText>>10)
	case len(v) == 0 || v[0] == 'n':
	case v[0] != '"':
		text = string(v)
	case bytes.IndexByte(v, '\\') < 0 && utf8.Valid(v):
		text = string(v[1 : len(v)-1])
	default:
		var unquoted string
		err = json.Unmarshal(v, &unquoted)
		text = unquoted
	}
	return text, err
}

// Field is a value in an object.
type Field struct {
	Value
	name []byte
}

// Name is as the file spells it, cut to a length that fits a message.
func (f Field) Name() string { return string(f.name[:min(len(f.name), freeName)]) }

// In adds the name of the field that an error is about, if it has both.
func In(field string, err error) error {
	if err == nil || field == "" {
		return err
	}
	return fmt.Errorf("%w (in %q)", err, field)
}

// Words gives a meaning to names, whatever their case and whatever parts their words:
// "played_moves", "playedMoves" and "Played Moves" are one. An unknown name means the zero T.
type Words[T comparable] map[string]T

// Spell takes the names for each meaning, with spaces between them.
func Spell[T comparable](names map[T]string) Words[T] {
	words := Words[T]{}
	for meaning, list := range names {
		for name := range strings.FieldsSeq(list) {
			words[string(fold(nil, []byte(name)))] = meaning
		}
	}
	return words
}

// Of returns what a field's name means.
func (w Words[T]) Of(f Field) T {
	var buffer [freeName]byte
	return w[string(fold(buffer[:0], f.name))]
}

// Meaning returns what a word means.
func (w Words[T]) Meaning(word string) T { return w.Of(Field{name: []byte(word)}) }

// fold appends a name without its case, separators and escapes. It gives up on one that is longer than any we know.
func fold(folded, name []byte) []byte {
	const escape = `\u00`
	for at := 0; at < len(name) && len(folded) < freeName; at++ {
		letter := [1]byte{name[at]}
		if bytes.HasPrefix(name[at:], []byte(escape)) && at+len(escape)+2 <= len(name) {
			at += len(escape) + 1
			_, _ = hex.Decode(letter[:], name[at-1:at+1]) // the backslash stays if it fails
		}
		switch c := letter[0]; {
		case c >= 'A' && c <= 'Z':
			folded = append(folded, c-'A'+'a')
		case c != '_' && c != '-' && c != ' ':
			folded = append(folded, c)
		}
	}
	return folded
}
