package archive

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryUnicodeEncodingIsImported(t *testing.T) {
	for _, as := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		file, _ := as.NewEncoder().String(`{"white_player":"Зоя","turns":[]}`)
		if game, err := Import(strings.NewReader(file)); err != nil || game.Players.White.Name != "Зоя" {
			t.Errorf("%v: got %+v, %v", as, game, err)
		}
	}
}

func TestImportNamesTheKindOfFileOrTheField(t *testing.T) {
	for text, want := range map[string]string{
		`[Event "Club"]`:                            "looks like PGN",
		`{"source":"rollroom","format":1,"tur`:      "cut short",
		`{"source":"rollroom","format":"1"}`:        `"format" cannot hold a JSON string where a whole number belongs`,
		`{"source":"rollroom","endedAt":"Tuesday"}`: `"endedAt" must be a time`,
		`{"source":"rollroom","endedAt":5}`:         `"endedAt" must be a time`,
		`{"source":"rollroom","format":1,"result":"*","endedAt":"2026-03-01T18:30:00+24:00"}`:       `not "2026-03-01T18:30:00+24:00"`,
		`{"source":"rollroom","turns":[{},{"dice":"KKK"}]}`:                                         `turn 2: "dice" cannot hold a JSON string`,
		`{"source":"rollroom","format":1,"result":"*","turns":[{"dice":[6,6,7]}]}`:                  `(in "dice")`,
		`{"source":"rollroom","format":1,"result":"*","turns":[{"dice":[1,1,1],"moves":["g1f3"]}]}`: `(in "moves")`,
		`{"source":"rollroom","format":1,"result":"*","initialDfen":"8/8"}`:                         `(in "initialDfen")`,
		`{"source":"rollroom","format":1,"result":"*","variant":{"definition":"x"}}`:                `(in "variant.definition")`,
	} {
		if _, err := Import(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAnEndTimeIsReadAsDatabasesWriteIt(t *testing.T) {
	for _, written := range []string{"2026-03-01T18:30:00Z", "2026-03-01 18:30:00Z", "2026-03-01 19:30:00+0100"} {
		game, err := Import(strings.NewReader(`{"source":"rollroom","format":1,"result":"*","endedAt":"` + written + `"}`))
		if err != nil || !game.EndedAt.Equal(time.Date(2026, 3, 1, 18, 30, 0, 0, time.UTC)) {
			t.Errorf("%s: got %+v, %v", written, game, err)
		}
	}
}

func TestOurRecordIsKnownHoweverItsSourceIsCapitalised(t *testing.T) {
	game, err := Import(strings.NewReader(`{"source":" Rollroom","format":1,"result":"*","id":"kept","turns":[]}`))
	if err != nil || game.ID != "kept" || game.Source != source {
		t.Errorf("got %+v, %v", game, err)
	}
}
