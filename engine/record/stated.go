package record

import (
	"errors"
	"fmt"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// stated is something that a file may say under several names, as long as it says the same.
type stated[T comparable] struct {
	value T
	field string // the first that said it, or empty
}

func (s *stated[T]) set(field string, value T) error {
	if s.field == "" {
		s.value, s.field = value, field
	} else if s.value != value {
		return disagreement(s.field, field)
	}
	return nil
}

// namedError is one that already names its field.
type namedError struct{ error }

func (e namedError) Unwrap() error { return e.error }

func disagreement(first, second string) error {
	if first == second {
		return namedError{fmt.Errorf("%q is given twice, with different values", first)}
	}
	return namedError{fmt.Errorf("%q and %q disagree", first, second)}
}

// blame names the field in an error, unless one within that field is named.
func blame(field string, err error) error {
	if _, named := errors.AsType[namedError](err); named || err == nil {
		return err
	}
	return namedError{jsonfile.In(field, err)}
}

func tooMany(field string, limit int) error {
	return namedError{fmt.Errorf("%q has more than the limit of %d entries", field, limit)}
}
