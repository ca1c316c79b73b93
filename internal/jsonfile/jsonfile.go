// Package jsonfile decodes a game's record, with errors in terms of the file rather than of Go.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

const wanted = "a record must be one JSON object"

// Decode is json.Unmarshal. Its error says what the text looks like, or names the line or the field.
func Decode(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return explainSyntax(text, int(syntax.Offset))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("want a JSON object, got a JSON %.24s", mismatch.Value)
		}
		return fmt.Errorf("%q cannot hold a JSON %.24s where %s belongs", mismatch.Field, mismatch.Value, describe(mismatch.Type))
	}
	return err
}

// explainSyntax takes how many bytes the decoder had read when it gave up.
func explainSyntax(text []byte, read int) error {
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 {
		return errors.New("the file is empty; " + wanted)
	}
	if kind := foreignKind(trimmed); kind != "" {
		return fmt.Errorf("the file looks like %s; %s", kind, wanted)
	}
	at := max(min(read, len(text))-1, 0)
	var line string // a text of one line may be any line of its file
	if bytes.IndexByte(trimmed, '\n') >= 0 {
		line = fmt.Sprintf("line %d: ", 1+bytes.Count(text[:at], []byte("\n")))
	}
	switch {
	case cutShort(trimmed):
		return fmt.Errorf("%sthe file is cut short before its JSON ends; save or download it again", line)
	case json.Valid(text[:at]):
		return fmt.Errorf("%s%s, but more follows it that is not a whole game", line, wanted)
	default:
		rest, _, _ := bytes.Cut(text[at:min(at+telltaleBytes, len(text))], []byte("\n"))
		return fmt.Errorf("%s%s, but its JSON goes wrong at %.24q", line, wanted, bytes.TrimSpace(rest))
	}
}

// cutShort goes by the error's words, since a json.Decoder, which has an error for this, would copy
// the text several times. At the end of a text, json.Unmarshal tries whether a space would finish it.
func cutShort(trimmed []byte) bool {
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(trimmed, &struct{}{}))
	return ok && int(syntax.Offset) == len(trimmed) &&
		(strings.HasPrefix(syntax.Error(), "unexpected end") || strings.HasPrefix(syntax.Error(), "invalid character ' '"))
}

func describe(t reflect.Type) string {
	switch value := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		return "text in quotes"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return "a list"
	case value.CanInt():
		return "a whole number"
	case value.CanUint():
		return "a whole number from 0"
	case value.CanFloat():
		return "a number"
	default:
		return "an object"
	}
}
