package jsonfile

import "reflect"

// Part is a T that is decoded later, so that a long list takes the memory of one entry
// at a time. It points into the text that was given to Decode.
type Part[T any] struct{ text []byte }

// UnmarshalJSON makes no copy: json.Unmarshal, unlike a json.Decoder, passes a slice of its own input.
func (p *Part[T]) UnmarshalJSON(text []byte) error {
	p.text = text
	return nil
}

// Decode replaces what into holds.
func (p Part[T]) Decode(into *T) error {
	var zero T
	*into = zero
	return Decode(p.text, into)
}

type part interface{ holds() reflect.Type }

func (Part[T]) holds() reflect.Type { return reflect.TypeFor[T]() }
