package server

import (
	"image/gif"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const rookTakesKing = "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1 RRR"

// embedded is the socket of an embedded board, opened from a sandboxed frame.
type embedded struct{ *websocket.Conn }

func embedOf(t *testing.T, r running, game string) embedded {
	t.Helper()
	options := &websocket.DialOptions{Subprotocols: []string{"rollroom.v1+json"}, HTTPHeader: http.Header{"Origin": {"null"}}}
	conn, _, err := websocket.Dial(bounded(t), "ws://"+r.address+"/embed/"+game+"/ws", options) //nolint:bodyclose // The library closes it.
	must(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	_ = conn.Write(bounded(t), websocket.MessageText, []byte(`{"hello":{}}`)) // A socket over a limit has closed already.
	return embedded{conn}
}

// until reads up to a table that meets the condition, or else returns the code that the socket closes with.
func (e embedded) until(t *testing.T, condition func(*pb.Table) bool) (*pb.Table, pb.CloseCode) {
	t.Helper()
	for {
		_, frame, err := e.Read(bounded(t))
		if err != nil {
			return nil, pb.CloseCode(websocket.CloseStatus(err))
		}
		message := &pb.ServerMessage{}
		must(t, protojson.Unmarshal(frame, message))
		if welcome := message.GetWelcome(); proto.Size(welcome) > 0 {
			t.Errorf("an embedded board is given an identity: %v", welcome)
		}
		if table := message.GetView().GetTable(); table != nil && condition(table) {
			return table, 0
		}
	}
}

func anyTable(*pb.Table) bool { return true }
func noTable(*pb.Table) bool  { return false }

func TestAnEmbeddedBoardIsASpectatorWithNoIdentityAndNoSay(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		config.Limits = Limits{DevicesPerHour: 2, SpectatorsPerRoom: 1} // The players use the devices up.
		r := start(t, config)
		white, _ := r.match(t, rookTakesKing)
		game := white.View().GetTable().GetGame()
		board := embedOf(t, r, game)
		if table, code := board.until(t, anyTable); table.GetGame() != game {
			t.Fatalf("the board shows %v, and closes with %v", table, code)
		}
		for id, want := range map[string]pb.CloseCode{
			game: pb.CloseCode_CLOSE_CODE_OVER_LIMIT, "nothing": pb.CloseCode_CLOSE_CODE_NO_SUCH_GAME,
			strings.Repeat("a", len(game)): pb.CloseCode_CLOSE_CODE_NO_SUCH_GAME,
		} {
			if _, code := embedOf(t, r, id).until(t, anyTable); code != want {
				t.Errorf("another board, of %s, closes with %v", id, code)
			}
		}
		must(t, white.Play(bounded(t), "e2e8"))
		if table, code := board.until(t, func(table *pb.Table) bool { return table.GetResult() != nil }); table == nil {
			t.Fatalf("the board closes with %v before the result", code)
		}
		must(t, board.Write(bounded(t), websocket.MessageText, []byte(`{"input":{"seq":1,"key":{"button":"BUTTON_OK"}}}`)))
		if _, code := board.until(t, noTable); code != pb.CloseCode_CLOSE_CODE_TAKES_NO_INPUT {
			t.Errorf("after a key the board closes with %v", code)
		}
	})
}

func TestEmbeddedBoardsCountAmongTheSocketsOfAnAddress(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir(), Limits: Limits{SocketsPerAddress: 2}})
	white, _ := r.match(t, rookTakesKing)
	if _, code := embedOf(t, r, white.View().GetTable().GetGame()).until(t, anyTable); code != pb.CloseCode_CLOSE_CODE_OVER_LIMIT {
		t.Errorf("a third socket closes with %v", code)
	}
}

func TestOnlyTheEmbeddedBoardMayBeFramed(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir()})
	for _, path := range []string{"/embed/any", "/", "/?watch=any", "/embed.html", "/embed/", "/games/any", "/import"} {
		response, _ := exchange(t, http.MethodGet, r.address+path, "", "Accept", browserAccepts)
		if policy := response.Header.Get("Content-Security-Policy"); strings.Contains(policy, "frame-ancestors 'none'") == (path == "/embed/any") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

func TestOnlyAFinishedGameHasPictures(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir(), PublicURL: "http://example.com/chess"})
	white, _ := r.match(t, rookTakesKing)
	game := white.View().GetTable().GetGame()
	page := "/games/" + game
	expectPreviews := func(want bool) {
		t.Helper()
		for _, link := range []string{page, "/?watch=" + game, "/?review=" + game} {
			_, html := exchange(t, http.MethodGet, r.address+link, "", "User-Agent", "facebookexternalhit/1.1")
			if strings.Contains(html, `"og:image" content="http://example.com/chess`+page+`/board.png"`) != want {
				t.Errorf("%s is %s", link, html)
			}
		}
	}
	expectPreviews(false)
	for _, name := range []string{"/board.png", "/game.gif"} {
		if status, _ := get(t, r.address, page+name); status != http.StatusConflict {
			t.Errorf("%s of a game in play answers %d", name, status)
		}
	}

	must(t, white.Play(bounded(t), "e2e8"))
	expectPreviews(true)
	response, body := exchange(t, http.MethodGet, r.address+page+"/board.png", "", "Accept", "*/*")
	if size, err := png.DecodeConfig(strings.NewReader(body)); err != nil || size.Width != 1200 || size.Height != 630 {
		t.Errorf("the still is %v: %v", size, err)
	}
	if again, _ := exchange(t, http.MethodGet, r.address+page+"/board.png", "", "If-None-Match", response.Header.Get("ETag")); again.StatusCode != http.StatusNotModified {
		t.Errorf("a still that the client has answers %v", again)
	}
	_, body = get(t, r.address, page+"/game.gif")
	film, err := gif.DecodeAll(strings.NewReader(body))
	must(t, err)
	if len(film.Image) != 4 {
		t.Errorf("the start, the roll, the action and the end make %d frames", len(film.Image))
	}
	for range 20 {
		if response, _ = exchange(t, http.MethodGet, r.address+"/games/nothing/game.gif", "", "Accept", "*/*"); response.StatusCode != http.StatusNotFound {
			break
		}
	}
	if response.StatusCode != http.StatusTooManyRequests || response.Header.Get("Retry-After") != "10" {
		t.Errorf("one animation too many answers %v", response)
	}
}

func TestNeitherTheBoardNorAPictureIsAheadOfABroadcast(t *testing.T) {
	r, ctx := start(t, Config{DataDir: t.TempDir()}), bounded(t)
	white, black := r.dial(t, false), r.dial(t, false)
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: rookTakesKing, BroadcastDelaySeconds: 900}))
	must(t, black.Join(ctx, white.View().GetTable().GetCode()))
	game := await(t, white, func(v *pb.View) bool { return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE }).GetTable().GetGame()
	must(t, white.Play(ctx, "e2e8"))
	if table, code := embedOf(t, r, game).until(t, anyTable); table == nil || table.GetResult() != nil {
		t.Errorf("the board shows %v, and closes with %v", table, code)
	}
	for _, name := range []string{"/board.png", "/game.gif"} {
		if status, _ := get(t, r.address, "/games/"+game+name); status != http.StatusConflict {
			t.Errorf("%s answers %d", name, status)
		}
	}
}
