package server

import (
	"context"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const rookToWin = "4k3/8/8/8/8/8/8/K2R4 w - - 0 1 RRN"

func TestAGameGoesOnAcrossARestart(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, config Config) {
		ctx, first := bounded(t), start(t, config)
		white, black := first.match(t, rookToWin)
		viewer, game := first.dial(t, false), white.View().GetTable().GetGame()
		must(t, viewer.Watch(ctx, game))
		must(t, white.Play(ctx, "d1e1"))
		before := white.View()

		first.stop()
		config.Listen = first.address
		second := start(t, config)
		everyone := []*client.Client{white, black, viewer}
		for _, c := range everyone {
			view := await(t, c, func(v *pb.View) bool {
				return v.GetFocus().GetRevision().GetEpoch() != before.GetFocus().GetRevision().GetEpoch()
			})
			if got, want := view.GetTable().GetPosition(), before.GetTable().GetPosition(); got != want {
				t.Fatalf("came back to %q, want %q", got, want)
			}
		}
		if status, body := get(t, second.address, "/games/"+game); status != http.StatusConflict {
			t.Errorf("the record of a running game: %d %s", status, body)
		}

		must(t, white.Play(ctx, "e1e8"))
		for _, c := range everyone {
			await(t, c, func(v *pb.View) bool { return v.GetTable().GetResult().GetWinner() == pb.Side_SIDE_WHITE })
		}
		if status, body := get(t, second.address, "/games/"+game); status != http.StatusOK || !strings.Contains(body, `"e1e8"`) {
			t.Errorf("the record: %d %s", status, body)
		}
	})
}

func TestRoutes(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, config Config) {
		config.AdminListen = "127.0.0.1:0"
		s := start(t, config)
		for path, want := range map[string]int{
			"/":                                     http.StatusOK,
			"/healthz":                              http.StatusOK,
			"/readyz":                               http.StatusOK,
			"/ws":                                   http.StatusUpgradeRequired,
			"/games/" + strings.Repeat("a", 20):     http.StatusNotFound,
			"/games/" + strings.Repeat("a", 10_000): http.StatusNotFound,
			"/debug/pprof/":                         http.StatusNotFound,
		} {
			if status, _ := get(t, s.address, path); status != want {
				t.Errorf("%.40s: got %d, want %d", path, status, want)
			}
		}
		if status, _ := get(t, s.listeners.admin.Addr().String(), "/debug/pprof/"); status != http.StatusOK {
			t.Errorf("profiles on the admin port: got %d", status)
		}
	})
}

func TestReadinessFollowsTheStore(t *testing.T) {
	t.Parallel()
	s := start(t, Config{DataDir: t.TempDir()})
	player := s.dial(t, false)
	must(t, player.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT}))
	must(t, s.storage.store.Close())
	await(t, player, func(v *pb.View) bool { return v.GetTable().GetPaused() && !s.node.Rooms.Healthy() })
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/readyz": http.StatusServiceUnavailable} {
		if status, _ := get(t, s.address, path); status != want {
			t.Errorf("%s: got %d, want %d", path, status, want)
		}
	}
}

func TestListenNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	dir, usedDir, noRedis := t.TempDir(), t.TempDir(), "127.0.0.1:"+storetest.FreePort(t)
	taken := start(t, Config{DataDir: usedDir}).address
	for _, test := range []struct {
		config Config
		want   string
	}{
		{Config{}, "either a data folder or a Redis URL"},
		{Config{RedisURL: "redis://:hunter2@" + noRedis}, "cannot connect to Redis at " + noRedis},
		{Config{DataDir: usedDir}, "another server is using"},
		{Config{DataDir: dir, Listen: taken}, taken},
		{Config{DataDir: dir, Listen: "127.0.0.1:0", AdminListen: taken}, taken},
		{Config{DataDir: dir, PublicURL: "chess.example.com"}, "the public URL must be like"},
		{Config{DataDir: dir, Limits: Limits{Rooms: -1}}, "cannot be negative"},
	} {
		_, err := Listen(bounded(t), test.config)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// smallBuffers makes a peer that stops reading block the server's writes soon.
type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return conn, conn.(*net.TCPConn).SetWriteBuffer(4 << 10)
}

func TestASpectatorWhoStopsReadingHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	ctx := bounded(t)
	server, err := Listen(ctx, Config{Listen: "127.0.0.1:0", DataDir: t.TempDir()})
	must(t, err)
	server.listeners.players = smallBuffers{server.listeners.players}
	s := serve(t, server)
	white, black := s.match(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP")

	stalled, _, err := websocket.Dial(ctx, "ws://"+s.address+"/ws", &websocket.DialOptions{ //nolint:bodyclose // the connection owns it
		Subprotocols: []string{"rollroom.v1+json"},
		HTTPClient: &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return conn, conn.(*net.TCPConn).SetReadBuffer(32 << 10)
		}}},
	})
	must(t, err)
	defer func() { _ = stalled.CloseNow() }()
	for _, message := range []string{`{"hello":{}}`, `{"input":{"seq":1,"watch":{"game":"` + white.View().GetTable().GetGame() + `"}}}`} {
		must(t, stalled.Write(ctx, websocket.MessageText, []byte(message)))
	}
	await(t, white, func(v *pb.View) bool { return v.GetTable().GetAudience() == 1 })

	// Each press makes a view of over 1 KB, many times what the buffers hold in all.
	const views = 400
	for range views / 2 {
		must(t, white.Press(ctx, pb.Button_BUTTON_OK))
		must(t, white.Press(ctx, pb.Button_BUTTON_BACK))
	}
	must(t, white.Play(ctx, "e2e4"))
	await(t, black, func(v *pb.View) bool { return v.GetTable().GetActionCount() == 1 })

	// Had the players waited for it, the spectator would have lost its socket. It has only missed some views.
	for frames := 0; ; frames++ {
		_, frame, err := stalled.Read(ctx)
		must(t, err)
		if strings.Contains(string(frame), "e2e4") {
			if frames > views/2 {
				t.Errorf("the spectator got %d frames, so it never stalled", frames)
			}
			return
		}
	}
}
