package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
)

type arranged struct {
	ID, State, Result, Termination string
	White, Black, Watch            struct {
		Code, URL, Player string
		Seated            bool
	}
}

func (u apiUser) match(status int, request string) (match arranged) {
	u.t.Helper()
	must(u.t, json.Unmarshal([]byte(u.expect(status, request).body), &match))
	return match
}

func inPhase(phase pb.Phase) func(*pb.View) bool {
	return func(v *pb.View) bool { return v.GetTable().GetPhase() == phase }
}

func withNotice(words string) func(*pb.View) bool {
	return func(v *pb.View) bool { return v.GetScreen().GetNotice().GetText() == words }
}

func TestAMatchFromTheAPIIsPlayedByItsCodesAndAborted(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, a, b running) {
		apiA, apiB := a.keyHolder(t), b.keyHolder(t)
		ctx := bounded(t)
		match := apiA.match(201, `POST /matches {"dfen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP",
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
		if now := apiB.match(200, "GET /matches/"+match.ID); now.State != "playing" || now.Black.Player != player.DeviceID(black.Token()) {
			t.Fatalf("got %+v", now)
		}

		for range 2 {
			ended := apiB.match(200, "POST /matches/"+match.ID+"/abort")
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
	onOneNodeAndTwo(t, func(t *testing.T, a, b running) {
		apiA := a.keyHolder(t)
		tv := b.dial(t, false)
		id := player.DeviceID(tv.Token())
		match := apiA.match(201, `POST /matches {"black":{"player":"`+id+`"}}`)
		await(t, tv, withNotice("A match has been arranged for you."))
		for tv.View().GetScreen().GetFocusedRow() != 0 {
			must(t, tv.Press(bounded(t), pb.Button_BUTTON_UP))
		}
		must(t, tv.Press(bounded(t), pb.Button_BUTTON_OK))
		if now := apiA.match(200, "GET /matches/"+match.ID); !now.Black.Seated || now.Black.Player != id || now.White.Seated {
			t.Fatalf("got %+v", now)
		}
	})
}

func TestAResultStandsAgainstAnAbort(t *testing.T) {
	o := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{testKey}})
	backend := o.keyHolder(t)
	white, _ := o.match(t, "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1 RRR")
	must(t, white.Play(bounded(t), "e2e8"))
	path := "/matches/" + white.View().GetTable().GetGame()
	backend.expect(409, "POST "+path+"/abort")
	if game := backend.match(200, "GET "+path); game.Result != "1-0" || game.Termination != "king_captured" {
		t.Fatalf("got %+v", game)
	}
	backend.expect(404, "GET /matches/aaaaaaaaaaaaaaaaaaaa")
	backend.expect(404, "POST /matches/nothing/abort")
}

func TestABadMatchIsRefusedByItsFieldAndKeepsItsKey(t *testing.T) {
	o := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{testKey}})
	backend := o.keyHolder(t)
	repeatable := backend.with("Idempotency-Key", "one key")
	known, banned := player.DeviceID(o.dial(t, false).Token()), player.DeviceID(o.dial(t, false).Token())
	backend.expect(200, "POST /players/"+banned+`/ban {"reason":"No.","seconds":600}`)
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
		if problem := repeatable.expect(422, "POST /matches "+body).body; !strings.Contains(problem, `"location":"body.`+field+`"`) {
			t.Errorf("%s: got %s", body, problem)
		}
	}
	if rooms := len(o.node.Rooms.Scenes()); rooms != 0 {
		t.Errorf("%d rooms were opened", rooms)
	}
	repeatable.expect(201, `POST /matches {"variant":"menagerie"}`)
	if first, second := backend.match(201, "POST /matches"), backend.match(201, "POST /matches {}"); first.ID == second.ID {
		t.Error("two requests with no key made one match")
	}
}

func TestAnIdempotencyKeyMakesOneMatchOnAllNodes(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, a, b running) {
		apiA, apiB := a.keyHolder(t).with("Idempotency-Key", "final"), b.keyHolder(t).with("Idempotency-Key", "final")
		answers := make([]string, 8)
		var asking sync.WaitGroup
		for i := range answers {
			asking.Go(func() {
				answers[i] = []apiUser{apiA, apiB}[i%2].send(http.MethodPost, "/matches", `{"listed":true}`).body
			})
		}
		asking.Wait()
		var match arranged
		must(t, json.Unmarshal([]byte(answers[0]), &match))
		must(t, a.dial(t, false).Join(bounded(t), match.White.Code))
		for _, answer := range append(answers, apiB.expect(201, `POST /matches { "listed": true }`).body) {
			if answer != answers[0] {
				t.Errorf("got %s\nand %s", answers[0], answer)
			}
		}
		for _, scene := range append(a.node.Rooms.Scenes(), b.node.Rooms.Scenes()...) {
			if scene.ID != match.ID {
				t.Error("there is a second match")
			}
		}
		if problem := apiB.expect(422, `POST /matches {"listed":false}`).body; !strings.Contains(problem, "header.Idempotency-Key") {
			t.Errorf("got %s", problem)
		}
	})
}

func TestMaintenanceIsAnnouncedOnEveryNodeAndWithdrawn(t *testing.T) {
	t.Parallel() // it waits for the nodes' reads, a second apart
	const words = "Back at <b>10:00</b> {{.x}} %s"
	onOneNodeAndTwo(t, func(t *testing.T, a, b running) {
		apiA, apiB := a.keyHolder(t), b.keyHolder(t)
		inMenu := a.dial(t, false)
		inGame, _ := b.match(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP")
		for _, bad := range []string{`""`, `"  "`, `"\u001b[2J"`, `"a\u202eb"`, `"` + strings.Repeat("e", 81) + `"`, `"` + strings.Repeat("中", 54) + `"`} {
			if problem := apiA.expect(422, `PUT /maintenance {"message":`+bad+`}`).body; !strings.Contains(problem, `"body.message"`) {
				t.Errorf("got %s", problem)
			}
		}
		made := apiA.expect(200, `PUT /maintenance {"message":"`+words+`","seconds":600}`).body
		if read := apiB.expect(200, "GET /maintenance").body; read != made || !strings.Contains(read, `"until"`) {
			t.Errorf("made %s, and read %s", made, read)
		}
		await(t, inMenu, withNotice(words))
		await(t, inGame, withNotice(words))
		await(t, b.dial(t, true), withNotice(words))

		apiB.expect(204, "DELETE /maintenance")
		await(t, inMenu, withNotice(""))
		await(t, inGame, withNotice(""))
		if read := apiA.expect(200, "GET /maintenance").body; strings.TrimSpace(read) != "{}" {
			t.Errorf("got %s", read)
		}
	})
}
