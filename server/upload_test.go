package server

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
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
	expect := func(game, want int) {
		t.Helper()
		file := strings.Replace(shortGame, `"Зоя"`, `"Зоя","rating":`+strconv.Itoa(game), 1)
		if status, answer := post(t, r, path, file); status != want {
			t.Fatalf("got %d %s, want %d", status, answer, want)
		}
	}
	for game := range imports.Quota {
		expect(game, http.StatusCreated)
	}
	expect(imports.Quota, http.StatusConflict)
	expect(3, http.StatusCreated) // one that it holds needs no room
	await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetTitle().GetText() == "Зоя v Black" })
	must(t, tv.Press(bounded(t), pb.Button_BUTTON_BACK))
	choose(t, tv, "watch.game", "import.delete", "confirm.yes")
	expect(imports.Quota, http.StatusCreated)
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
		{"/imports", `{"source":"rollroom","format":1,"result":"*","id":"` + strings.Repeat("x", 1<<20) + `"}`, http.StatusRequestEntityTooLarge, `"id" has a value of over 64 KiB`},
		{"/imports?code=000000", shortGame, http.StatusNotFound, "no TV has that code"},
		{"/import?code=%22%3E%3Cb%3E", shortGame, http.StatusUnprocessableEntity, `value="&#34;&gt;&lt;b&gt;"`},
		{"/imports", shortGame, http.StatusTooManyRequests, "too many"},
	} {
		if status, answer := post(t, r, c.path, c.body); status != c.status || !strings.Contains(answer, c.cause) {
			t.Errorf("got %d %.900s, want %d %s", status, answer, c.status, c.cause)
		}
	}
}

func TestAVariantIsImportedOnlyWithTheRulesThatAreOffered(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir()})
	offered := variants.Shipped().Find("capablanca").GetDefinition()
	send := func(id, old, replacement string) (status int, answer string) {
		if !strings.Contains(offered, old) {
			t.Fatalf("the definition has no %q", old)
		}
		file, _ := json.Marshal(archive.Game{
			Source: "rollroom", Format: 1, Result: "*", Turns: []archive.Turn{{Moves: []string{"c1d3"}}},
			Variant: &archive.Variant{ID: id, Name: "Theirs", Definition: strings.ReplaceAll(offered, old, replacement)},
		})
		return post(t, r, "/imports", string(file))
	}
	const queen = "[Q]\nname = Queen\nmoves = Q\nvalue = 9\nabout = Slides straight or diagonally.\n"
	for _, same := range [][2]string{
		{"", ""}, {"\n", "\r\n"}, {"\n", "\n\n# a comment\n"}, {"name = Capa", "\ufeffname = Capa"}, {" = ", "\t=  "},
		{"royal = K\nwin = mate", "WIN = Mate\nroyal = k"}, {"royal = K\n", "promotion_ranks = 1\n"},
		{"Slides", "Glides"}, {"Chancellor", "Marshal"}, {"value = 9", "value = 9.5"}, {"Q C A R B N", "N, B, R, A, C, Q"},
		{offered, strings.Replace(offered, queen, "", 1) + queen},
	} {
		status, answer := send("capablanca", same[0], same[1])
		var receipt upload.Receipt
		if json.Unmarshal([]byte(answer), &receipt) != nil || status != http.StatusCreated {
			t.Errorf("%.40q: got %d %s", same, status, answer)
			continue
		}
		if kept, err := r.node.Imports.Get(t.Context(), receipt.ID); err != nil || kept.Variant.Definition != offered {
			t.Errorf("%.40q is not kept in the server's wording: %v", same, err)
		}
	}
	for _, other := range [][2]string{
		{"win = mate", "win = capture"}, {"royal = K", "promotion_ranks = 2"}, {"KisO3", "KisO2"}, {"moves = RN", "moves = R4N"},
		{"Q C A R B N", "Q C A R B"}, {"RNABQKBCNR", "RNABKQBCNR"}, {"value = 1\n", "ep_on_joint = yes\n"},
		{"[P]", "[Z]\nname = Zebra\nmoves = Z\n[P]"}, {"size", "no such key"}, {offered, ""},
	} {
		if status, answer := send("capablanca", other[0], other[1]); status != http.StatusUnprocessableEntity || !strings.Contains(answer, `"Theirs", which has other rules`) {
			t.Errorf("%.40q: got %d %s", other, status, answer)
		}
	}
	if status, answer := send("another", "", ""); status != http.StatusUnprocessableEntity || !strings.Contains(answer, "does not offer") {
		t.Errorf("an unknown id: got %d %s", status, answer)
	}
}

func TestCopiesSentAtOnceAreOneImport(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		r := start(t, config)
		tv := r.dial(t, false)
		choose(t, tv, "home.more", "more.trainer", "trainer.upload")
		code := await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetInvitation() != nil }).GetScreen().GetInvitation().GetCode()
		var receipts [4]string
		var sending sync.WaitGroup
		for i := range receipts {
			sending.Go(func() {
				status, answer := post(t, r, "/imports?code="+code, shortGame)
				if receipts[i] = answer; status != http.StatusCreated {
					t.Errorf("got %d %s", status, answer)
				}
			})
		}
		sending.Wait()
		if distinct := slices.Compact(receipts[:]); len(distinct) != 1 {
			t.Errorf("the receipts are %q", distinct)
		}
	})
}

func TestTheFormMentionsNoTVForABlankCode(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir()})
	body := "--x\r\nContent-Disposition: form-data; name=file\r\n\r\n" + shortGame + "\r\n--x--\r\n"
	response, page := exchange(t, http.MethodPost, r.address+"/import?code=+", body, "Content-Type", "multipart/form-data; boundary=x")
	if response.StatusCode != http.StatusCreated || strings.Contains(page, "listed on the TV") {
		t.Errorf("got %d %s", response.StatusCode, page)
	}
}
