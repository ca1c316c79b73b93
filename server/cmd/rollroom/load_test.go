package main

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestLoadPlaysEveryKeyThatIsDue(t *testing.T) {
	url, _ := listenOn(t, storeFlags{Data: t.TempDir()})
	command := loadCommand{URL: []string{url}, Rooms: 2, Spectators: 1, Rate: 50, Duration: 600 * time.Millisecond, JSON: true}
	var out strings.Builder
	must(t, command.Run(t.Context(), streams{out: &out, err: io.Discard}))
	var report loadReport
	must(t, json.Unmarshal([]byte(out.String()), &report))
	if report.Keys != 60 || report.Lost != 0 || report.KeyP50 == 0 {
		t.Fatalf("the report is %s", out.String())
	}
}

func TestLoadNamesAServerThatIsNotThere(t *testing.T) {
	address := "127.0.0.1:" + storetest.FreePort(t)
	command := loadCommand{URL: []string{"ws://" + address + "/ws"}, Rooms: 1, Rate: 1, Duration: time.Second}
	if err := command.Run(t.Context(), streams{err: io.Discard}); err == nil || !strings.Contains(err.Error(), address) {
		t.Fatalf("the error is %v", err)
	}
}
