package operator

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"

	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/store/stores"
)

// remote is the desk of a running server. Its errors keep only their words.
type remote struct{ client *http.Client }

// Dial reaches the server that has dataDir open, and fails if there is none.
func Dial(ctx context.Context, dataDir string) (Desk, error) {
	connect := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return stores.Connect(ctx, dataDir, SocketName)
	}
	conn, err := connect(ctx, "", "")
	if err != nil {
		return nil, err
	}
	return remote{&http.Client{Transport: &http.Transport{DialContext: connect, DisableKeepAlives: true}}}, conn.Close()
}

func (r remote) Find(ctx context.Context, query string) ([]moderation.Player, error) {
	return call[[]moderation.Player](ctx, r.client, "/find", query)
}

func (r remote) Rename(ctx context.Context, renaming moderation.Renaming) (moderation.Player, error) {
	return call[moderation.Player](ctx, r.client, "/rename", renaming)
}

func (r remote) Ban(ctx context.Context, banning moderation.Banning) (moderation.Player, error) {
	return call[moderation.Player](ctx, r.client, "/ban", banning)
}

func (r remote) Unban(ctx context.Context, player string) (moderation.Player, error) {
	return call[moderation.Player](ctx, r.client, "/unban", player)
}

func (r remote) Acts(ctx context.Context, player string) ([]moderation.Act, error) {
	return call[[]moderation.Act](ctx, r.client, "/acts", player)
}

func (r remote) Reports(ctx context.Context, closedToo bool) ([]moderation.Report, error) {
	return call[[]moderation.Report](ctx, r.client, "/reports", closedToo)
}

func (r remote) CloseReport(ctx context.Context, id string) (moderation.Report, error) {
	return call[moderation.Report](ctx, r.client, "/close", id)
}

func call[Out any](ctx context.Context, client *http.Client, path string, in any) (out Out, _ error) {
	body, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://localhost"+path, bytes.NewReader(body))
	if err != nil {
		return out, err
	}
	response, err := client.Do(request)
	if err != nil {
		return out, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return out, err
	}
	if response.StatusCode != http.StatusOK {
		return out, errors.New(string(bytes.TrimSpace(body)))
	}
	err = json.Unmarshal(body, &out)
	return out, err
}
