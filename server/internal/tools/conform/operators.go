package conform

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/api/web"
	"github.com/rollroom/rollroom/server/internal/tools/subprocess"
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

func (p person) Connect() { fmt.Fprintln(p.prompts, "Connect the client to", p.url) }
func (p person) Restart() {
	fmt.Fprintln(p.prompts, "Quit the client, start it again, and connect it to", p.url)
}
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
type program struct {
	command, url string
	process      *subprocess.Process
	err          error // of the last start; there is then no process
}

func (p *program) start() {
	if p.process, p.err = subprocess.Start(p.command, "ROLLROOM_URL="+p.url); p.err == nil {
		go io.Copy(io.Discard, p.process.Out) //nolint:errcheck // what the client draws is not judged
	}
}

func (*program) Connect() {}

func (p *program) Restart() {
	p.process.Kill()
	p.start()
}

func (p *program) Press(_ string, keys ...string) {
	fmt.Fprintln(p.process.In, strings.Join(keys, "\n"))
}

// ByCommand starts a client for each scenario, with the address in ROLLROOM_URL.
func ByCommand(ctx context.Context, scenarios []Scenario, command string, report Report) error {
	for _, batch := range [][]Scenario{scenarios[:1], scenarios[1:]} {
		results := make([]Result, len(batch))
		var company sync.RWMutex
		var group errgroup.Group
		group.SetLimit(programsAtOnce)
		for i, scenario := range batch {
			group.Go(func() (err error) {
				if scenario.alone {
					company.Lock()
					defer company.Unlock()
				} else {
					company.RLock()
					defer company.RUnlock()
				}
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
	client := &program{command: command, url: urlOf(listener)}
	stage := NewStage(client, programPatience)
	defer stage.serve(listener)()
	if client.start(); client.err != nil {
		return Result{}, client.err
	}
	result := stage.Play(ctx, scenario)
	if client.err != nil {
		return Result{}, client.err
	}
	result.Log = client.process.Kill()
	return result, context.Cause(ctx)
}
