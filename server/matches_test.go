package server

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const organiserKey = "the-organiser's-key"

// organiser is an operator's backend, talking to one node.
type organiser struct {
	running
	t *testing.T
}

func organise(t *testing.T, config Config) organiser {
	config.APIKeys = []string{organiserKey}
	return organiser{start(t, config), t}
}

// onNodes gives a test two nodes on Redis, and then the one node of a file twice.
func onNodes(t *testing.T, test func(t *testing.T, a, b organiser)) {
	t.Run("redis", func(t *testing.T) {
		config := Config{RedisURL: storetest.Redis(t)}
		test(t, organise(t, config), organise(t, config))
	})
	t.Run("file", func(t *testing.T) {
		only := organise(t, Config{DataDir: t.TempDir()})
		test(t, only, only)
	})
}

// ask takes a method and a path, such as "POST /matches". It is safe on any goroutine.
func (o organiser) ask(want int, route, body, idempotencyKey string) string {
	o.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, _ := http.NewRequestWithContext(bounded(o.t), method, "http://"+o.address+"/api/v1"+path, strings.NewReader(body))
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+organiserKey)
	if idempotencyKey != "" {
		request.Header.Set("Idempotency-Key", idempotencyKey)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		o.t.Error(err)
		return ""
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != want {
		o.t.Errorf("%s %s: want %d, got %d %s (%v)", route, body, want, response.StatusCode, answer, err)
	}
	return string(answer)
}

type arranged struct {
	ID, State, Result, Termination string
	White, Black, Watch            struct {
		Code, URL, Player string
		Seated            bool
	}
}

func (o organiser) askForMatch(want int, route, body string) (match arranged) {
	o.t.Helper()
	must(o.t, json.Unmarshal([]byte(o.ask(want, route, body, "")), &match))
	return match
}

func inPhase(phase pb.Phase) func(*pb.View) bool {
	return func(v *pb.View) bool { return v.GetTable().GetPhase() == phase }
}

func withNotice(words string) func(*pb.View) bool {
	return func(v *pb.View) bool { return v.GetScreen().GetNotice().GetText() == words }
}

func TestAMatchFromTheAPIIsPlayedByItsCodesAndAborted(t *testing.T) {
	onNodes(t, func(t *testing.T, a, b organiser) {
		ctx := bounded(t)
		match := a.askForMatch(201, "POST /matches", `{"dfen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP",
			"timeControl":{"initialSeconds":300,"incrementSeconds":3},"doubling":true,"listed":true}`)
		if match.State != "waiting" || !strings.HasSuffix(match.Black.URL, "/?join="+match.Black.Code) {
			t.Fatalf("got %+v", match)
		}
		black, white, fan := b.dial(t, true), a.dial(t, false), b.dial(t, false)
		must(t, black.Join(ctx, match.Black.Code))
		if fan.Join(ctx, match.Black.Code) == nil {
			t.Fatal("a code gave its seat twice")
		}
		must(t, fan.Watch(ctx, match.Watch.Code))
		must(t, white.Join(ctx, match.White.Code))
		for side, seated := range map[pb.Side]*client.Client{pb.Side_SIDE_WHITE: white, pb.Side_SIDE_BLACK: black} {
			view := await(t, seated, inPhase(pb.Phase_PHASE_MOVE))
			if table := view.GetTable(); view.GetSeats()[0] != side || table.GetTimeControl().GetIncrementSeconds() != 3 || table.GetCube() == nil {
				t.Fatalf("%v sees %v", side, view)
			}
		}
		must(t, white.Play(ctx, "e2e4"))
		if now := b.askForMatch(200, "GET /matches/"+match.ID, ""); now.State != "playing" || now.Black.Player != player.DeviceID(black.Token()) {
			t.Fatalf("got %+v", now)
		}

		for range 2 {
			ended := b.askForMatch(200, "POST /matches/"+match.ID+"/abort", "")
			if ended.State != "finished" || ended.Result != "*" || ended.Termination != "aborted" || ended.White.Code != "" {
				t.Fatalf("got %+v", ended)
			}
		}
		for _, viewer := range []*client.Client{white, black, fan} {
			await(t, viewer, inPhase(pb.Phase_PHASE_OVER))
		}
	})
}

func TestANamedPlayerIsToldOfAMatchOnAnotherNode(t *testing.T) {
	onNodes(t, func(t *testing.T, a, b organiser) {
		tv := b.dial(t, false)
		id := player.DeviceID(tv.Token())
		match := a.askForMatch(201, "POST /matches", `{"black":{"player":"`+id+`"}}`)
		await(t, tv, withNotice("A match has been arranged for you."))
		for tv.View().GetScreen().GetFocusedRow() != 0 {
			must(t, tv.Press(bounded(t), pb.Button_BUTTON_UP))
		}
		must(t, tv.Press(bounded(t), pb.Button_BUTTON_OK))
		if now := a.askForMatch(200, "GET /matches/"+match.ID, ""); !now.Black.Seated || now.Black.Player != id || now.White.Seated {
			t.Fatalf("got %+v", now)
		}
	})
}

func TestAResultStandsAgainstAnAbort(t *testing.T) {
	o := organise(t, Config{DataDir: t.TempDir()})
	white, _ := o.match(t, "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1 RRR")
	must(t, white.Play(bounded(t), "e2e8"))
	path := "/matches/" + white.View().GetTable().GetGame()
	o.ask(409, "POST "+path+"/abort", "", "")
	if game := o.askForMatch(200, "GET "+path, ""); game.Result != "1-0" || game.Termination != "king_captured" {
		t.Fatalf("got %+v", game)
	}
	o.ask(404, "GET /matches/aaaaaaaaaaaaaaaaaaaa", "", "")
	o.ask(404, "POST /matches/nothing/abort", "", "")
}

func TestABadMatchIsRefusedByItsFieldAndKeepsItsKey(t *testing.T) {
	o := organise(t, Config{DataDir: t.TempDir()})
	known, banned := player.DeviceID(o.dial(t, false).Token()), player.DeviceID(o.dial(t, false).Token())
	o.ask(200, "POST /players/"+banned+"/ban", `{"reason":"No.","seconds":600}`, "")
	for body, field := range map[string]string{
		`{"dfen":"nonsense"}`:                                                     "dfen",
		`{"variant":"nonsense"}`:                                                  "variant",
		`{"variant":"menagerie","doubling":true}`:                                 "doubling",
		`{"timeControl":{"initialSeconds":0}}`:                                    "timeControl.initialSeconds",
		`{"timeControl":{"initialSeconds":60,"incrementSeconds":61}}`:             "timeControl.incrementSeconds",
		`{"listed":"yes"}`:                                                        "listed",
		`{"colour":"red"}`:                                                        "colour",
		`{"white":{"player":"nobody"}}`:                                           "white.player",
		`{"black":{"player":"` + banned + `"}}`:                                   "black.player",
		`{"white":{"player":"` + known + `"},"black":{"player":"` + known + `"}}`: "black.player",
	} {
		if problem := o.ask(422, "POST /matches", body, "one key"); !strings.Contains(problem, `"location":"body.`+field+`"`) {
			t.Errorf("%s: got %s", body, problem)
		}
	}
	if rooms := len(o.node.Rooms.Scenes()); rooms != 0 {
		t.Errorf("%d rooms were opened", rooms)
	}
	o.ask(201, "POST /matches", `{"variant":"menagerie"}`, "one key")
	if first, second := o.askForMatch(201, "POST /matches", ""), o.askForMatch(201, "POST /matches", "{}"); first.ID == second.ID {
		t.Error("two requests with no key made one match")
	}
	if status, _ := fetch(t, http.MethodPost, o.address+"/api/v1/matches", ""); status != 401 {
		t.Errorf("with no API key: %d", status)
	}
}

func TestAnIdempotencyKeyMakesOneMatchOnAllNodes(t *testing.T) {
	onNodes(t, func(t *testing.T, a, b organiser) {
		answers := make([]string, 8)
		var asking sync.WaitGroup
		for i := range answers {
			asking.Go(func() { answers[i] = []organiser{a, b}[i%2].ask(201, "POST /matches", `{"listed":true}`, "final") })
		}
		asking.Wait()
		var match arranged
		must(t, json.Unmarshal([]byte(answers[0]), &match))
		must(t, a.dial(t, false).Join(bounded(t), match.White.Code))
		for _, answer := range append(answers, b.ask(201, "POST /matches", `{ "listed": true }`, "final")) {
			if answer != answers[0] {
				t.Errorf("got %s\nand %s", answers[0], answer)
			}
		}
		for _, scene := range append(a.node.Rooms.Scenes(), b.node.Rooms.Scenes()...) {
			if scene.ID != match.ID {
				t.Error("there is a second match")
			}
		}
		if problem := b.ask(422, "POST /matches", `{"listed":false}`, "final"); !strings.Contains(problem, "header.Idempotency-Key") {
			t.Errorf("got %s", problem)
		}
	})
}

func TestMaintenanceIsAnnouncedOnEveryNodeAndWithdrawn(t *testing.T) {
	t.Parallel() // it waits for the nodes' reads, a second apart
	const words = "Back at <b>10:00</b> {{.x}} %s"
	onNodes(t, func(t *testing.T, a, b organiser) {
		inMenu := a.dial(t, false)
		inGame, _ := b.match(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP")
		for _, bad := range []string{`""`, `"  "`, `"\u001b[2J"`, `"a\u202eb"`, `"` + strings.Repeat("e", 81) + `"`, `"` + strings.Repeat("中", 54) + `"`} {
			if problem := a.ask(422, "PUT /maintenance", `{"message":`+bad+`}`, ""); !strings.Contains(problem, `"body.message"`) {
				t.Errorf("got %s", problem)
			}
		}
		made := a.ask(200, "PUT /maintenance", `{"message":"`+words+`","seconds":600}`, "")
		if read := b.ask(200, "GET /maintenance", "", ""); read != made || !strings.Contains(read, `"until"`) {
			t.Errorf("made %s, and read %s", made, read)
		}
		await(t, inMenu, withNotice(words))
		await(t, inGame, withNotice(words))
		await(t, b.dial(t, true), withNotice(words))

		b.ask(204, "DELETE /maintenance", "", "")
		await(t, inMenu, withNotice(""))
		await(t, inGame, withNotice(""))
		if read := a.ask(200, "GET /maintenance", "", ""); strings.TrimSpace(read) != "{}" {
			t.Errorf("got %s", read)
		}
	})
}
