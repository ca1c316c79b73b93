package conform

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/subprocess"
	"github.com/rollroom/rollroom/server/internal/web"
)

const (
	personPatience  = 5 * time.Minute
	programPatience = 15 * time.Second
	programsAtOnce  = 4
)

// Report takes each result in order. If the first scenario fails, the others are not played.
type Report func(Scenario, Result)

// serve also has the TV client, which shows what a pass looks like.
func (s *Stage) serve(listener net.Listener) (stop func()) {
	mux := http.NewServeMux()
	mux.Handle("GET /", web.Handler())
	mux.Handle("GET /ws", s)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: replyTime}
	go server.Serve(listener) //nolint:errcheck // it ends when it is closed
	return func() {
		server.Close()
		s.Close()
	}
}

func urlOf(listener net.Listener) string { return "ws://" + listener.Addr().String() + "/ws" }

// person is asked in words.
type person struct {
	prompts io.Writer
	url     string
}

func (p person) Connect()                       { fmt.Fprintln(p.prompts, "Connect the client to", p.url) }
func (p person) Press(task string, _ ...string) { fmt.Fprintln(p.prompts, task) }

// ByHand plays the scenarios to one client, and tells a person what to do with it.
func ByHand(ctx context.Context, scenarios []Scenario, listener net.Listener, prompts io.Writer, report Report) error {
	stage := NewStage(person{prompts, urlOf(listener)}, personPatience)
	defer stage.serve(listener)()
	for i, scenario := range scenarios {
		result := stage.Play(ctx, scenario)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if report(scenario, result); i == 0 && result.Fault != nil {
			break
		}
	}
	return nil
}

// program is given its keys on standard input. It connects as it starts.
type program struct{ *subprocess.Process }

func (program) Connect()                         {}
func (p program) Press(_ string, keys ...string) { fmt.Fprintln(p.In, strings.Join(keys, "\n")) }

// ByCommand starts a client for each scenario, with the address in ROLLROOM_URL.
func ByCommand(ctx context.Context, scenarios []Scenario, command string, report Report) error {
	for _, batch := range [][]Scenario{scenarios[:1], scenarios[1:]} {
		results := make([]Result, len(batch))
		var group errgroup.Group
		group.SetLimit(programsAtOnce)
		for i, scenario := range batch {
			group.Go(func() (err error) {
				results[i], err = playTo(ctx, scenario, command)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for i, result := range results {
			report(batch[i], result)
		}
		if len(results) > 0 && results[0].Fault != nil {
			break
		}
	}
	return nil
}

func playTo(ctx context.Context, scenario Scenario, command string) (Result, error) {
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return Result{}, err
	}
	process, err := subprocess.Start(command, "ROLLROOM_URL="+urlOf(listener))
	if err != nil {
		listener.Close()
		return Result{}, err
	}
	go io.Copy(io.Discard, process.Out) //nolint:errcheck // what the client draws is not judged
	stage := NewStage(program{process}, programPatience)
	defer stage.serve(listener)()
	result := stage.Play(ctx, scenario)
	result.Log = process.Kill()
	return result, context.Cause(ctx)
}
