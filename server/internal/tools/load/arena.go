package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// overtime keeps an arena open while its players connect, and while it is audited.
	overtime = 10 * time.Minute
	// auditEvery is the pause before the standings are read again, as results may be on their way.
	auditEvery = 250 * time.Millisecond
)

// Arena is a tournament that a run has created through a server's API.
type Arena struct {
	ID, Code string

	routes, key string
}

// Hold creates a private arena, which outlasts a run of some duration, on the server with that socket.
func Hold(ctx context.Context, socketURL, key, dfen string, duration time.Duration) (*Arena, error) {
	server, err := url.Parse(socketURL)
	if err != nil {
		return nil, err
	}
	server.Scheme, server.RawQuery = strings.Replace(server.Scheme, "ws", "http", 1), ""
	a := &Arena{routes: server.JoinPath("../api/v1/tournaments").String(), key: key}
	return a, a.call(ctx, http.MethodPost, "", map[string]any{
		"name": "Load test", "format": "arena", "private": true, "seconds": int((duration + overtime).Seconds()), "dfen": dfen,
		"timeControl": map[string]int{"initialSeconds": 3600},
	}, a)
}

// Cancel ends the arena.
func (a *Arena) Cancel(ctx context.Context) error {
	return a.call(ctx, http.MethodPost, "/"+a.ID+"/cancel", nil, &struct{}{})
}

// Audit says how the standings differ from what the players saw, unless they come to agree. Stop playing first.
func (a *Arena) Audit(ctx context.Context, ledger *Ledger) error {
	for end := time.Now().Add(patience); ; {
		standings, err := a.standings(ctx)
		if err == nil {
			seen, _ := ledger.Tallies()
			err = compare(standings, seen)
		}
		if err == nil || time.Now().After(end) || !wait.For(ctx, auditEvery) {
			return err
		}
	}
}

type standing struct {
	Player string
	Score  int
	Tally
}

func (a *Arena) standings(ctx context.Context) (all []standing, _ error) {
	for cursor, more := "", true; more; more = cursor != "" {
		var page struct {
			Standings []standing
			Next      string
		}
		if err := a.call(ctx, http.MethodGet, "/"+a.ID+"?limit=200&cursor="+cursor, nil, &page); err != nil {
			return nil, err
		}
		all, cursor = append(all, page.Standings...), page.Next
	}
	return all, nil
}

// compare empties seen.
func compare(standings []standing, seen map[string]Tally) error {
	for i, s := range standings {
		tally, entered := seen[s.Player]
		delete(seen, s.Player)
		switch {
		case !entered:
			return fmt.Errorf("player %s is in the standings twice, or never entered", s.Player)
		case s.Tally != tally || s.Score != rules.WinPoints*tally.Wins+rules.DrawPoints*tally.Draws:
			return fmt.Errorf("player %s saw %+v, but the standings have %+v and a score of %d", s.Player, tally, s.Tally, s.Score)
		case i > 0 && s.Score > standings[i-1].Score:
			return fmt.Errorf("player %s stands below a lower score", s.Player)
		}
	}
	if len(seen) > 0 {
		return fmt.Errorf("%d players are missing from the standings", len(seen))
	}
	return nil
}

func (a *Arena) call(ctx context.Context, method, path string, body, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, setUpPatience)
	defer cancel()
	var sent []byte
	if body != nil {
		sent, _ = json.Marshal(body) // it holds only text and numbers
	}
	request, err := http.NewRequestWithContext(ctx, method, a.routes+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + a.key}, "Content-Type": {"application/json"}}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		problem, _ := io.ReadAll(io.LimitReader(response.Body, 1<<10))
		return fmt.Errorf("the API answered %s: %s", response.Status, bytes.TrimSpace(problem))
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
