// Package operator carries an operator's requests to the server that has the embedded
// store open, as JSON over HTTP on a socket in the data folder. Only the folder's
// owner can connect to that, so there is no other check.
package operator

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/rollroom/rollroom/server/internal/moderation"
)

// SocketName is the socket's name in the data folder.
const SocketName = "operator.sock"

const maxRequestBytes = 64 << 10

// Desk is a moderation.Desk, in this process or in a server's.
type Desk interface {
	Find(ctx context.Context, query string) ([]moderation.Player, error)
	Rename(context.Context, moderation.Renaming) (moderation.Player, error)
	Ban(context.Context, moderation.Banning) (moderation.Player, error)
	Unban(ctx context.Context, player string) (moderation.Player, error)
	Acts(ctx context.Context, player string) ([]moderation.Act, error)
	Reports(ctx context.Context, closedToo bool) ([]moderation.Report, error)
	CloseReport(ctx context.Context, id string) (moderation.Report, error)
}

// Handler serves a desk to those who Dial.
func Handler(desk Desk) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /find", serve(desk.Find))
	mux.Handle("POST /rename", serve(desk.Rename))
	mux.Handle("POST /ban", serve(desk.Ban))
	mux.Handle("POST /unban", serve(desk.Unban))
	mux.Handle("POST /acts", serve(desk.Acts))
	mux.Handle("POST /reports", serve(desk.Reports))
	mux.Handle("POST /close", serve(desk.CloseReport))
	return http.MaxBytesHandler(mux, maxRequestBytes)
}

func serve[In, Out any](method func(context.Context, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		var out Out
		err := json.NewDecoder(r.Body).Decode(&in)
		if err == nil {
			out, err = method(r.Context(), in)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		_ = json.NewEncoder(w).Encode(out) // the command has gone
	}
}
