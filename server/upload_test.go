package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/engine/record"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/api/upload"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

const shortGame = "\ufeff{\r\n" + `"players":{"white":{"name":"Зоя"}},"turns":[{"dice":["2",3,3],"moves":["B1C3"]}]}`

func post(t *testing.T, r running, path, body string) (status int, answer string) {
	t.Helper()
	return fetch(t, http.MethodPost, r.address+path, body)
}

// choose clicks the rows with these ids, in turn.
func choose(t *testing.T, c *client.Client, ids ...string) {
	t.Helper()
	for _, id := range ids {
		for c.View().GetScreen().GetRows()[c.View().GetScreen().GetFocusedRow()].GetLabel().GetId() != id {
			must(t, c.Press(bounded(t), pb.Button_BUTTON_DOWN))
		}
		must(t, c.Press(bounded(t), pb.Button_BUTTON_OK))
	}
}

func TestAnImportedGameExportsAndImportsUnchanged(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		r := start(t, config)
		roundTrip := func(text string) string {
			status, answer := post(t, r, "/imports", text)
			var receipt upload.Receipt
			if json.Unmarshal([]byte(answer), &receipt) != nil || status != http.StatusCreated || receipt.Turns != 1 {
				t.Fatalf("got %d %s", status, answer)
			}
			_, exported := get(t, r.address, "/imports/"+receipt.ID)
			return exported
		}
		if first := roundTrip(shortGame); !strings.Contains(first, `"Зоя"`) || roundTrip(first) != first {
			t.Errorf("the record is %s", first)
		}
	})
}

func TestUploadsReachTheTVUntilItsQuotaIsFull(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir()})
	tv := r.dial(t, false)
	choose(t, tv, "home.more", "more.trainer", "trainer.upload")
	path := "/imports?code=" + await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetInvitation() != nil }).GetScreen().GetInvitation().GetCode()
	expect := func(want int) {
		t.Helper()
		if status, answer := post(t, r, path, shortGame); status != want {
			t.Fatalf("got %d %s, want %d", status, answer, want)
		}
	}
	for range imports.Quota {
		expect(http.StatusCreated)
	}
	expect(http.StatusConflict)
	await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetTitle().GetText() == "Зоя v Black" })
	must(t, tv.Press(bounded(t), pb.Button_BUTTON_BACK))
	choose(t, tv, "watch.game", "import.delete", "confirm.yes")
	expect(http.StatusCreated)
}

func TestBadUploadsAreRefusedWithTheirCause(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir(), Limits: Limits{ImportsPerHour: 5}})
	for _, c := range []struct {
		path, body string
		status     int
		cause      string
	}{
		{"/imports", strings.Replace(shortGame, "B1C3", "b1b3", 1), http.StatusUnprocessableEntity, "turn 1: b1b3 is not legal"},
		{"/imports", strings.Repeat(" ", record.MaxBytes+1), http.StatusRequestEntityTooLarge, "8 MiB"},
		{"/imports", `{"source":"rollroom","format":1,"result":"*","id":"` + strings.Repeat("x", 1<<20) + `"}`, http.StatusRequestEntityTooLarge, "1 MiB"},
		{"/imports?code=000000", shortGame, http.StatusNotFound, "no TV has that code"},
		{"/import?code=%22%3E%3Cb%3E", shortGame, http.StatusUnprocessableEntity, `value="&#34;&gt;&lt;b&gt;"`},
		{"/imports", shortGame, http.StatusTooManyRequests, "too many"},
	} {
		if status, answer := post(t, r, c.path, c.body); status != c.status || !strings.Contains(answer, c.cause) {
			t.Errorf("got %d %.900s, want %d %s", status, answer, c.status, c.cause)
		}
	}
}

func TestOnlyOfferedVariantsAreImported(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir()})
	offered := variants.Shipped().Find("capablanca").GetDefinition()
	for definition, want := range map[string]int{offered: http.StatusCreated, offered + "# changed": http.StatusUnprocessableEntity} {
		file, _ := json.Marshal(archive.Game{
			Source: "rollroom", Format: 1, Result: "*", Turns: []archive.Turn{{Moves: []string{"c1d3"}}},
			Variant: &archive.Variant{ID: "capablanca", Definition: definition},
		})
		if status, answer := post(t, r, "/imports", string(file)); status != want {
			t.Errorf("got %d %s, want %d", status, answer, want)
		}
	}
}
