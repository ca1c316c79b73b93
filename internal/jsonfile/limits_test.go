package jsonfile

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

type sample struct {
	Name  string `json:"nick"`
	Lists []Part[struct{ Moves []string }]
	Marks map[string]*int
	Raw   json.RawMessage
}

var tight = Limits{Entries: 3, Values: 10, TextBytes: 60}

func TestLimitsCountOnlyWhatIsDecoded(t *testing.T) {
	long := strings.Repeat("x", 100)
	for text, want := range map[string]string{
		`{ "lists" : [ { } , { "moves" : [ ] } ] , "marks" : { "a" : 1 } }`:         "",
		`{"other":[1,2,3,4,"]\"\\",{"nick":"` + long + `"}],"name":"` + long + `"}`: "",
		`{"lists":[{"other":"` + long + `"}]}`:                                      "",
		`{"other":"\\","lists":[{},{},{},{}],"lists":[]}`:                           `"Lists" has more than the limit of 3 entries`,
		`{"L\u0049STſ":[{},{},{},{}]}`:                                              "limit of 3 entries",
		`{"marks":{"a":1,"b":2,"c":3,"d":4}}`:                                       "limit of 3 entries",
		`{"lists":[{"moves":["","","","","","",""]}]}`:                              "over 10 values",
		`{"nick":"` + long + `"}`:                                                   "of text",
		`{"nick":"` + strings.Repeat("\xff", 25) + `"}`:                             "of text",
		`{"` + long + `":0}`:                                                        "of text",
		`{"raw":["` + long + `"]}`:                                                  "of text",
		`{"nick":["` + long + `"]}`:                                                 "cannot hold a JSON array",
		`{"nick":"` + long:                                                          "cut short",
		`{"nick":tru`:                                                               "cut short",
		`{"nick":1.`:                                                                "cut short",
		`{"nick":1,}`:                                                               "goes wrong",
		`12`:                                                                        "want a JSON object",
	} {
		if err := tight.Decode([]byte(text), &sample{}); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzTheScannerEndsWhereTheTextDoes(f *testing.F) {
	f.Add(` {"lists":[{"moves":["a\"",null],"x":[{}]},7],"marks":{"\\":-1e3},"raw":true} `)
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) {
			return
		}
		s := scale{Limits: Limits{Values: 1e6, TextBytes: 1e6}, scanner: scanner{[]byte(text)}, shapes: map[reflect.Type]*shape{}}
		if err := s.weigh(s.shapeOf(reflect.TypeFor[sample]()), "", 1e6); err == nil && strings.TrimSpace(string(s.rest)) != "" {
			t.Errorf("%q is left", s.rest)
		}
	})
}
