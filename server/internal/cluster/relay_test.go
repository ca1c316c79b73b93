package cluster_test

import (
	"net/http/httptest"
	"testing"

	"go.uber.org/zap"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// BenchmarkRelayedCursorKey times an arrow from a client to a room on another node and back, over a bus in memory.
func BenchmarkRelayedCursorKey(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	shared, bus := &storetest.Memory{}, &storetest.Bus{}
	playerOnNewNode := func() *client.Client {
		n, err := node.Start(b.Context(), shared, node.Options{Bus: bus, Log: zap.NewNop(), BaseURL: func(string) string { return "" }})
		must(err)
		b.Cleanup(n.Close)
		web := httptest.NewServer(gateway.New(n.Host, gateway.Options{}))
		b.Cleanup(web.Close)
		c, err := client.Dial(b.Context(), client.Options{URLs: []string{web.URL}})
		must(err)
		b.Cleanup(c.Close)
		return c
	}
	white, black := playerOnNewNode(), playerOnNewNode()
	must(white.Create(b.Context(), &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1 ppp"}))
	must(black.Join(b.Context(), white.View().GetTable().GetCode()))
	arrows := []pb.Button{pb.Button_BUTTON_LEFT, pb.Button_BUTTON_RIGHT}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		before := black.View().GetFocus().GetCursor()
		must(black.Press(b.Context(), arrows[i%2]))
		if black.View().GetFocus().GetCursor() == before {
			b.Fatal("the cursor did not move")
		}
	}
}
