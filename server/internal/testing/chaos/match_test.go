//go:build linux

package chaos

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"syscall"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const apiKey = "a-key-for-tests"

type arranged struct {
	ID           string
	White, Black struct{ Code, URL string }
}

// arrange asks a node for a match, always under the same Idempotency-Key.
func arrange(ctx context.Context, t *testing.T, n *node) (match arranged) {
	t.Helper()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+*n.address.Load()+"/api/v1/matches", nil)
	must(t, err)
	request.Close, request.Header = true, http.Header{"Authorization": {"Bearer " + apiKey}, "Idempotency-Key": {"final"}}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusCreated {
		t.Fatalf("got %s %s (%v)", response.Status, body, err)
	}
	must(t, json.Unmarshal(body, &match))
	return match
}

func TestAnArrangedMatchOutlivesItsNode(t *testing.T) {
	t.Parallel()
	r := start(t, setup{redisURL: storetest.Redis(t), nodes: 2})
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	doomed, survivor := r.nodes[0], r.nodes[1]
	match := arrange(ctx, t, doomed)
	black := dial(ctx, t, survivor, "")
	must(t, black.Join(ctx, match.Black.Code))

	doomed.signal(syscall.SIGKILL)
	_ = doomed.wait() // it reports the signal
	if again := arrange(ctx, t, survivor); again != match {
		t.Errorf("got %+v, and after the kill %+v", match, again)
	}
	white := dial(ctx, t, survivor, "")
	must(t, white.Join(ctx, match.White.Code))
	for side, seated := range map[pb.Side]*client.Client{pb.Side_SIDE_WHITE: white, pb.Side_SIDE_BLACK: black} {
		await(ctx, t, "the start", seated, func(v *pb.View) bool {
			return v.GetTable().GetPhase() == pb.Phase_PHASE_ROLL && v.GetSeats()[0] == side
		})
	}
}
