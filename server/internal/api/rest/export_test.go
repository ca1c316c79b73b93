package rest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// madeUpArchive lists games that have no logs, from the number newest down to 1. Each ended at its number.
type madeUpArchive struct {
	finished.Archive
	newest int64
	// before runs ahead of each listing, and is told the game that will come first.
	before func(first int64) error
}

func (a madeUpArchive) List(_ context.Context, query finished.Query) (games []finished.Game, _ error) {
	first := min(a.newest, query.After.Bound().UnixMs-1)
	for n := first; n > 0 && len(games) < query.Limit; n-- {
		bot := &stored.Occupant{Bot: "easy"}
		games = append(games, finished.Game{Entry: &stored.Entry{Id: lobby.IDOf(fmt.Sprint(n)), UnixMs: n, White: bot, Black: bot}})
	}
	return games, a.before(first)
}

func exporting(archive madeUpArchive) http.Handler {
	games := finished.New(&storetest.Memory{}, finished.Options{Archive: archive, Keep: finished.ForEver})
	return New(Options{Client: byRemoteAddr}, Export{Finished: games}).Trusted()
}

func TestAnExportThatFailsHalfWayIsBrokenOffAndCanGoOn(t *testing.T) {
	const games = 3 * exportBatch
	outage := make(chan error, 1)
	outage <- errors.New("the archive is away")
	close(outage)
	server := httptest.NewServer(exporting(madeUpArchive{newest: games, before: func(first int64) error {
		if first == exportBatch {
			return <-outage
		}
		return nil
	}}))
	defer server.Close()

	var last exportedGame
	want := int64(games)
	for _, ending := range []error{io.ErrUnexpectedEOF, io.EOF} {
		response, err := server.Client().Get(server.URL + Root + "/games/export?cursor=" + last.Next)
		if err != nil {
			t.Fatal(err)
		}
		for lines := json.NewDecoder(response.Body); err == nil; {
			var line exportedGame
			if err = lines.Decode(&line); err != nil {
				break
			}
			if line.EndedAt.UnixMilli() != want || line.Fault == "" {
				t.Fatalf("got %+v, want game %d and why it has no record", line, want)
			}
			last, want = line, want-1
		}
		response.Body.Close()
		if whole := last.Next == ""; !errors.Is(err, ending) || whole != (want == 0) || whole != errors.Is(err, io.EOF) {
			t.Fatalf("it ended with %v after %+v", err, last)
		}
	}
}

// stalledReader takes nothing until it is released.
type stalledReader struct {
	*httptest.ResponseRecorder
	released chan struct{}
}

func (s stalledReader) Write(line []byte) (int, error) {
	<-s.released
	return len(line), nil
}

func TestExportsReadNoFurtherThanTheirReadersAndFewRunAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const games = 3 * exportBatch
		listings, released := make(chan int64, 100), make(chan struct{})
		handler := exporting(madeUpArchive{newest: games, before: func(first int64) error { listings <- first; return nil }})
		export := func(w http.ResponseWriter) {
			handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, Root+"/games/export", nil))
		}
		for range exportsAtOnce {
			go export(stalledReader{httptest.NewRecorder(), released})
		}
		time.Sleep(2 * patience) // which bounds a batch, and not the export
		refused, admitted := httptest.NewRecorder(), httptest.NewRecorder()
		if export(refused); refused.Code != http.StatusTooManyRequests || len(listings) != exportsAtOnce {
			t.Errorf("one more gets %d, and %d batches were read", refused.Code, len(listings))
		}
		close(released)
		synctest.Wait()
		if export(admitted); admitted.Code != http.StatusOK || len(listings) != 3*(exportsAtOnce+1) {
			t.Errorf("a later one gets %d, and %d batches were read", admitted.Code, len(listings))
		}
	})
}
