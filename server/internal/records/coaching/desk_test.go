package coaching

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestWhatAnAnalysisTakes(t *testing.T) {
	encode := func(format uint32, turns ...*stored.Appraisal) []byte {
		value, _ := proto.Marshal(&stored.Analysis{Format: format, Turns: turns})
		return value
	}
	earlier, again, second := &stored.Appraisal{Turn: 1, Best: 700}, &stored.Appraisal{Turn: 1, Best: 300}, &stored.Appraisal{Turn: 2}
	full := encode(format, &stored.Appraisal{Turn: 1, BestActions: []string{strings.Repeat("a", maxAnalysisBytes)}})
	for name, c := range map[string]struct {
		old, want []byte
		expires   int64
	}{
		"only new turns":           {old: encode(format, earlier), want: encode(format, earlier, second)},
		"all, if it is damaged":    {old: []byte("\xff"), want: encode(format, again, second)},
		"none in a later format":   {old: encode(format+1, earlier), want: encode(format+1, earlier)},
		"none if it is full":       {old: full, want: full},
		"none once it has expired": {expires: time.Now().UnixMilli()},
	} {
		desk, key := Desk{Store: &storetest.Memory{}}, stored.AnalysisKey("game")
		if err := desk.Store.Swap(t.Context(), key, nil, c.old, 0); err != nil {
			t.Fatal(err)
		}
		kept, err := desk.File(t.Context(), "game", c.expires, []*stored.Appraisal{again, second})
		got, _ := desk.Store.Get(t.Context(), key)
		if err != nil || !bytes.Equal(got, c.want) || len(kept) != len(decode(c.want).GetTurns()) {
			t.Errorf("%s: it holds %.40q and returned %d, %v", name, got, len(kept), err)
		}
	}
}
