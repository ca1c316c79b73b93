package server

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience ends a test that would otherwise hang.
const patience = 30 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bounded(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

func onBothStores(t *testing.T, test func(*testing.T, Config)) {
	t.Run("file", func(t *testing.T) { test(t, Config{DataDir: t.TempDir()}) })
	t.Run("redis", func(t *testing.T) { test(t, Config{RedisURL: storetest.Redis(t)}) })
}

// running is a server on a loopback port.
type running struct {
	*Server
	address string
	stop    func()
}

func start(t *testing.T, config Config) running {
	t.Helper()
	if config.Listen == "" {
		config.Listen = "127.0.0.1:0"
	}
	s, err := Listen(t.Context(), config)
	must(t, err)
	return serve(t, s)
}

func serve(t *testing.T, s *Server) running {
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return running{Server: s, address: s.listeners.players.Addr().String(), stop: stop}
}

func (r running) dial(t *testing.T, json bool) *client.Client {
	t.Helper()
	c, err := client.Dial(bounded(t), client.Options{URLs: []string{"http://" + r.address}, JSON: json})
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

// match seats two clients, one for each encoding, at a position.
func (r running) match(t *testing.T, dfen string) (white, black *client.Client) {
	t.Helper()
	ctx := bounded(t)
	white, black = r.dial(t, false), r.dial(t, true)
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: dfen}))
	must(t, black.Join(ctx, white.View().GetTable().GetCode()))
	await(t, white, func(v *pb.View) bool { return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE })
	return white, black
}

func await(t *testing.T, c *client.Client, condition func(*pb.View) bool) *pb.View {
	t.Helper()
	view, err := c.Await(bounded(t), condition)
	if err != nil {
		t.Fatalf("%v; the last view: %v", err, c.View())
	}
	return view
}

func get(t *testing.T, address, path string) (status int, body string) {
	t.Helper()
	return fetch(t, http.MethodGet, address+path, "")
}

func fetch(t *testing.T, method, url, body string) (status int, answer string) {
	t.Helper()
	request, err := http.NewRequestWithContext(bounded(t), method, "http://"+url, strings.NewReader(body))
	must(t, err)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(text)
}
