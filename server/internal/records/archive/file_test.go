package archive

import (
	"bytes"
	"encoding/json"
	"testing"
)

func FuzzWhatIsImportedCanBeStoredAndReadAgain(f *testing.F) {
	f.Add([]byte(`{"turns":[{"dice_sorted":"BBN","played_moves":["g1f3"]}],"result":"black","termination":"resign"}`))
	f.Add([]byte(`{"record":{"source":"rollroom","format":1,"result":"*","endedAt":"2026-03-01 19:30:00+0100","turns":[{"dice":[6,6,6]}]}}` + "\n{\"tur"))
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Open(bytes.NewReader(text))
		for i := 0; err == nil && i < file.Len(); i++ {
			game, err := file.Game(i)
			if err != nil {
				continue
			}
			kept, err := json.Marshal(game)
			if err == nil {
				_, err = Import(bytes.NewReader(kept))
			}
			if err != nil {
				t.Fatalf("%s: %v", kept, err)
			}
		}
	})
}
