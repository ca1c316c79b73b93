// Package bulky makes the uploads that cost a server the most memory, for a test and a benchmark.
package bulky

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/rollroom/rollroom/engine/record"
)

// FormType is the content type of an Upload that is a form.
const FormType = "multipart/form-data; boundary=b"

// Upload is a request's body.
type Upload struct {
	Name string
	Body func() string
	// Form says that it is for the page, and Legal that a server must take it.
	Form, Legal bool
}

const (
	room     = record.MaxBytes - 512 // for what is repeated
	own      = `{"source":"rollroom","format":1,"result":"*",`
	states   = `{"gameMoveHistoryStateMap":{`
	pass     = `{"dice":[6,6,6]}`
	longPass = `{"turnNumber":#,"dice":[6,6,6],"moves":[],"clocks":{"whiteMs":3600000,"blackMs":3600000},"fenAfter":"` + array + `"}`
	array    = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	state    = `{"fen":"` + array + `","dices":[{"value":"K","allowed":false,"used":false},{"value":"K","allowed":false,"used":false},` +
		`{"value":"K","allowed":false,"used":false}],"gameMoveHistoryMove":null,"bank":2,"leftTime":{"1001":60000,"1002":60000}}`
	filePart = "--b\r\nContent-Disposition: form-data; name=\"file\""
)

// filled repeats a unit until the file is as large as one may be.
func filled(before, unit, after string) func() string {
	return func() string { return before + strings.Repeat(unit, room/len(unit)) + after }
}

// listing has a number of entries, and is padded to the largest size. Each # in an entry becomes its number.
func listing(before, entry string, count int, after string) func() string {
	return func() string {
		entries := make([]string, count)
		for i := range entries {
			entries[i] = strings.ReplaceAll(entry, "#", fmt.Sprint(i))
		}
		text := before + strings.Join(entries, ",") + after
		return text + strings.Repeat(" ", room-len(text))
	}
}

func inUTF16() string {
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"turns":[],"note":"` + strings.Repeat("棋", room/3) + `"}`)
	return text
}

// Uploads has files far over each limit of a record, and files just within them, whose names begin with "most".
// Those of several games begin with "many".
func Uploads() []Upload {
	nest, moves := strings.Repeat("[", 9000)+strings.Repeat("]", 9000), `{"dice":[1,1,1],"moves":[`+strings.Repeat(`"e2e4",`, 255)+`"e2e4"]}`
	return []Upload{
		{Name: "ignored numbers", Body: filled(`{"turns":[],"x":[`, "0,", `0]}`), Legal: true},
		{Name: "ignored fields", Body: filled(`{`, `"":0,`, `"turns":[]}`), Legal: true},
		{Name: "ignored nesting", Body: filled(`{"turns":[],"x":[`, nest+",", `0]}`), Legal: true},
		{Name: "ignored text in a turn", Body: filled(`{"turns":[{"dice":[6,6,6],"note":"`, "\xff", `"}]}`), Legal: true},
		{Name: "a player's portrait", Body: filled(`{"turns":[],"white_player":{"name":"Ann","portrait":"`, "A", `"}}`), Legal: true},
		{Name: "UTF-16", Body: inUTF16, Legal: true},
		{Name: "a form", Body: filled(filePart+"\r\n\r\n"+`{"turns":[]}`, " ", "\r\n--b--"), Form: true, Legal: true},
		{Name: "the longest game", Body: listing(`{"turns":[`, longPass, 5000, `]}`), Legal: true},
		{Name: "the longest game of ours", Body: listing(own+`"turns":[`, longPass, 5000, `]}`), Legal: true},
		{Name: "most turns", Body: listing(`{"turns":[`, pass, 20_000, `]}`)},
		{Name: "most turns of ours", Body: listing(own+`"turns":[`, pass, 20_000, `]}`)},
		{Name: "most events", Body: listing(`{"turns":[],"events":[`, `{"event_type":"`+strings.Repeat("X", 90)+`"}`, 20_000, `]}`), Legal: true},
		{Name: "most states", Body: listing(states, `"#":`+state, 28_000, `}}`), Legal: true},
		{Name: "most empty states", Body: listing(states, `"#":{"fen":"`+array+`"}`, 50_000, `}}`), Legal: true},
		{Name: "most text of ours", Body: listing(own+`"turns":[`, `{"dice":[6,6,6],"activeColor":"`+strings.Repeat("<", 60_000)+`"}`, 8, `]}`)},
		{Name: "most moves", Body: listing(`{"turns":[`, moves, 950, `]}`)},
		{Name: "most moves of ours", Body: listing(own+`"turns":[`, strings.ReplaceAll(moves, "e2e4", ""), 750, `]}`)},
		{Name: "endless nesting", Body: filled(`{"turns":`, "[", "")},
		{Name: "cut short", Body: filled(`{"turns":[],"x":"`, "x", "")},
		{Name: "endless turns", Body: filled(`{"turns":[`, "0,", `0],"turns":[]}`)},
		{Name: "endless turns, spelt oddly", Body: filled(own+`"T\u0055RNſ":[`, "{},", `{}]}`)},
		{Name: "endless dice", Body: filled(`{"turns":[{"dice":[`, "1,", `1]}]}`)},
		{Name: "endless moves of ours", Body: filled(own+`"turns":[{"moves":[`, `"",`, `""]}]}`)},
		{Name: "endless states", Body: listing(states, `"#":{}`, 650_000, `}}`)},
		{Name: "endless clocks", Body: listing(states+`"0":{"leftTime":{`, `"#":0`, 700_000, `}}}}`)},
		{Name: "endless name", Body: filled(`{"turns":[],"white_player":"`, "a ", `"}`)},
		{Name: "endless list for a name", Body: filled(`{"turns":[],"white_player":[`, "0, ", `0]}`)},
		{Name: "endless position", Body: filled(`{"turns":[],"initial_fen":"`, "/", ` w - -"}`)},
		{Name: "endless source", Body: filled(`{"source":"`, "\xff", `"}`)},
		{Name: "endless date", Body: filled(own+`"endedAt":{"x":"`, " ", `"}}`)},
		{Name: "endless field name", Body: filled(`{"`, "\xff", `":0}`)},
		{Name: "endless escaped names", Body: filled(`{`, `"\n":0,`, `"turns":[]}`), Legal: true},
		{Name: "endless escaped names of ours", Body: filled(own, `"\n":0,`, `"turns":[]}`)},
		{Name: "endless results", Body: filled(`{`, `"result":1,`, `"turns":[]}`)},
		{Name: "endless games", Body: filled(`[`, `{},`, `{}]`)},
		{Name: "endless lines", Body: filled("", "{}\n", "")},
		{Name: "deep envelopes", Body: filled(strings.Repeat(`{"mode":0,"game":`, 20), " ", "0"+strings.Repeat("}", 20))},
		{Name: "most positions", Body: listing(`{"turns":[`, `{"dice":666`+strings.Repeat(`,"fen":"`+array[:43]+`"`, 6)+`}`, 20_000, `]}`)},
		{Name: "most dice as text", Body: listing(`{"turns":[`, `{"dice":"`+strings.Repeat("1 ", 30_000)+`"}`, 130, `]}`)},
		{Name: "many games", Body: listing(`[`, `{"turns":[`+strings.Repeat(pass+",", 199)+pass+`]}`, 300, `]`), Legal: true},
		{Name: "many long games", Body: listing(`[`, `{"turns":[`+strings.Repeat(`{"dice":666},`, 4999)+pass+`]}`, 10, `]`), Legal: true},
		{Name: "endless header", Body: filled(filePart, ";a*0=b", "\r\n\r\n{}\r\n--b--"), Form: true},
		{Name: "endless parts", Body: filled("", "--b\r\n\r\n\r\n", "--b--"), Form: true},
	}
}
