package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

const (
	// maxText holds the longest definition of a variant, with every character escaped.
	maxText = 64 << 10
	// maxInnerEntries is for a list within an entry, such as a turn's moves.
	maxInnerEntries = 256
	// freeName is the longest name of a field that encoding/json looks up without allocating.
	freeName = 32
)

// ErrTooMuch is in the error for a file with too many values or too much text.
var ErrTooMuch = errors.New("the game itself, without the fields that are ignored, is too large")

// Limits bound the memory that decoding takes. A field that is ignored takes none, so only its name can count.
type Limits struct {
	Entries   int // of one list or map
	Values    int // in all
	TextBytes int // in all
}

// Decode is the package's [Decode], after a check that allocates next to nothing.
func (l Limits) Decode(text []byte, into any) error {
	if json.Valid(text) {
		s := scale{Limits: l, scanner: scanner{text}, shapes: map[reflect.Type]*shape{}}
		if err := s.weigh(s.shapeOf(reflect.TypeOf(into)), "record", l.Entries); err != nil {
			return err
		}
	}
	return Decode(text, into)
}

// shape is what a Go type takes from JSON.
type shape struct {
	opener byte    // of the list or object that it takes apart, if any
	entry  *shape  // of a list or a map
	fields []field // of a struct
	whole  bool    // it has a decoder of its own, which may copy any other value
}

type field struct {
	name string
	*shape
}

// scale adds up what a text would decode to.
type scale struct {
	Limits
	scanner
	shapes            map[reflect.Type]*shape
	values, textBytes int
}

// shapeOf does not look into embedded structs.
func (s *scale) shapeOf(t reflect.Type) *shape {
	if t.Kind() == reflect.Pointer {
		return s.shapeOf(t.Elem())
	}
	if later, ok := reflect.Zero(t).Interface().(part); ok {
		return s.shapeOf(later.holds())
	}
	if known := s.shapes[t]; known != nil {
		return known
	}
	found := &shape{whole: reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())}
	s.shapes[t] = found
	switch t.Kind() {
	case reflect.Slice:
		found.opener, found.entry = '[', s.shapeOf(t.Elem())
	case reflect.Map:
		found.opener, found.entry = '{', s.shapeOf(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if tag, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && !f.Anonymous {
				found.opener, found.fields = '{', append(found.fields, field{cmp.Or(tag, f.Name), s.shapeOf(f.Type)})
			}
		}
	default:
	}
	return found
}

// weigh passes over the next value, which is in the field of that name.
func (s *scale) weigh(as *shape, name string, entries int) error {
	if s.values++; s.values > s.Values {
		return fmt.Errorf("%w: it has over %d values", ErrTooMuch, s.Values)
	}
	switch first := s.peek(); {
	case first == as.opener && as.entry != nil:
		return s.weighEntries(as, name, entries)
	case first == as.opener:
		return s.weighFields(as, name, entries)
	case (first == '[' || first == '{') && !as.whole: // of the wrong type, which Decode will say
		s.skip()
		return nil
	default:
		return s.weighText(s.skip(), name)
	}
}

func (s *scale) weighEntries(as *shape, name string, entries int) (err error) {
	for count := 1; err == nil && s.more(); count++ {
		if count > entries {
			return fmt.Errorf("%q has more than the limit of %d entries", name, entries)
		}
		if as.opener == '{' {
			err = s.weighText(s.name(), name)
		}
		if err == nil {
			err = s.weigh(as.entry, name, maxInnerEntries)
		}
	}
	return err
}

func (s *scale) weighFields(as *shape, name string, entries int) (err error) {
	for err == nil && s.more() {
		quoted := s.name()
		key, escaped := quoted[1:len(quoted)-1], bytes.IndexByte(quoted, '\\') >= 0
		if escaped || len(key) > freeName || !utf8.Valid(key) {
			s.textBytes += freeName // so that a million short ones are too many
			if err := s.weighText(quoted, name); err != nil {
				return err
			}
		}
		if escaped {
			var plain string
			_ = json.Unmarshal(quoted, &plain) // the text is valid
			key = []byte(plain)
		}
		if f := as.field(key); f != nil {
			err = s.weigh(f.shape, f.name, entries)
		} else {
			s.skip()
		}
	}
	return err
}

// field ignores case, as encoding/json does.
func (as *shape) field(key []byte) *field {
	for i := range as.fields {
		if bytes.EqualFold(key, []byte(as.fields[i].name)) {
			return &as.fields[i]
		}
	}
	return nil
}

func (s *scale) weighText(text []byte, name string) error {
	size := len(text)
	if !utf8.Valid(text) {
		size *= utf8.RuneLen(utf8.RuneError) // which may replace each byte
	}
	if size > maxText {
		return fmt.Errorf("%w: %q has a value of over %d KiB", ErrTooMuch, name, maxText>>10)
	}
	if s.textBytes += size; s.textBytes > s.TextBytes {
		return fmt.Errorf("%w: it has over %d KiB of text", ErrTooMuch, s.TextBytes>>10)
	}
	return nil
}
