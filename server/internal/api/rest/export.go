package rest

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

const (
	linesType = "application/x-ndjson"
	// exportBatch is how many games an export holds in memory.
	exportBatch = 50
	// exportsAtOnce is for a node, as each replays games as fast as its reader takes them.
	exportsAtOnce = 2
	// readerPatience is how long an export waits for its reader to take a line.
	readerPatience = time.Minute
)

// Export is the route that streams every finished game.
type Export struct {
	Finished *finished.Games
	// Rules are the games written in Go.
	Rules games.Library
}

// exportedGame is a line. As only the last has no cursor, a file that was cut short shows it, and where to go on.
type exportedGame struct {
	FinishedGame
	Record any    `json:"record,omitempty" doc:"The game's record, which rollroom replay and rollroom verify read."`
	Fault  string `json:"fault,omitempty" doc:"Why there is no record."`
	Next   string `json:"next,omitempty" doc:"The cursor of the next line. The last line of a whole export has none."`
}

type exportQuery struct {
	Cursor string `query:"cursor" maxLength:"400" doc:"The next of a line, to go on after it."`
}

func (e Export) register(r routes) {
	line := r.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[exportedGame](), true, "")
	x := exporter{Export: e, log: r.log, running: make(chan struct{}, exportsAtOnce)}
	keyed(r, huma.Operation{
		OperationID: "exportGames", Method: http.MethodGet, Path: "/games/export", Tags: []string{"Games"},
		Summary: "Stream every finished game with its record, newest first",
		Responses: map[string]*huma.Response{
			"200": {Description: "One game a line.", Content: map[string]*huma.MediaType{linesType: {Schema: line}}},
		},
	}, x.start)
}

type exporter struct {
	Export
	log     *zap.Logger
	running chan struct{}
}

func (x exporter) start(_ context.Context, in *exportQuery) (*huma.StreamResponse, error) {
	after, err := finished.ParseCursor(in.Cursor)
	if err != nil {
		return nil, errCursor
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		select {
		case x.running <- struct{}{}:
			defer func() { <-x.running }()
			x.stream(r.Context(), w, after)
		default:
			writeProblem(w, tooMany("This node is running as many exports as it may.", outagePause))
		}
	}}, nil
}

func (x exporter) stream(ctx context.Context, w http.ResponseWriter, after finished.Cursor) {
	w.Header().Set("Content-Type", linesType)
	connection, lines, begun := http.NewResponseController(w), json.NewEncoder(w), false
	err := x.eachLine(ctx, after, func(line *exportedGame) error {
		begun = true
		_ = connection.SetWriteDeadline(time.Now().Add(readerPatience)) // not every server that mounts this has deadlines
		return lines.Encode(line)
	})
	if err == nil {
		return
	}
	if ctx.Err() == nil {
		x.log.Warn("an export failed", zap.Error(err))
	}
	if !begun {
		writeProblem(w, errFailed)
		return
	}
	_ = connection.Flush()      // the reader may have gone
	panic(http.ErrAbortHandler) // net/http's way to end a response as broken, not as complete
}

// eachLine holds each line back until it knows whether another follows.
func (x exporter) eachLine(ctx context.Context, after finished.Cursor, write func(*exportedGame) error) error {
	var held *exportedGame
	for more := true; more; more = !after.IsZero() {
		page, err := x.batch(ctx, after)
		if err != nil {
			return err
		}
		for _, game := range page.Games {
			if held != nil {
				if err := write(held); err != nil {
					return err
				}
			}
			held = x.lineOf(game, callerOf(ctx).baseURL)
		}
		after = page.Next
	}
	if held == nil {
		return nil
	}
	held.Next = ""
	return write(held)
}

func (x exporter) batch(ctx context.Context, after finished.Cursor) (finished.Page, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return x.Finished.List(ctx, finished.Query{After: after, Limit: exportBatch, Logs: true})
}

// lineOf lets no single game stop an export, such as one whose rules this server no longer has.
func (x exporter) lineOf(game finished.Game, baseURL string) *exportedGame {
	line := &exportedGame{FinishedGame: finishedGameOf(game.Entry, baseURL), Next: finished.CursorOf(game.Entry).String()}
	if record, err := archive.FromLog(x.Rules, line.ID, game.Log); err != nil {
		line.Fault = err.Error()
	} else {
		line.Record = record
	}
	return line
}
