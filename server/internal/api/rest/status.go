package rest

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/cluster"
)

// backlogPatience is short, as the status is wanted most when the store is not answering.
const backlogPatience = time.Second

// Status is the route that says how the whole cluster is doing.
type Status struct {
	Survey func(context.Context) cluster.Survey
	// Webhooks and Archive count what is waiting. Each is nil if the server is run without it.
	Webhooks, Archive func(context.Context) (int, error)
}

func (s Status) register(r routes) {
	keyed(r, huma.Operation{
		OperationID: "getStatus", Method: http.MethodGet, Path: "/status", Tags: []string{"Maintenance"},
		Summary:     "Say how each node is doing, and what is waiting",
		Description: "The nodes' figures are up to two seconds old. It answers while the store is down.",
	}, s.get)
}

type clusterStatus struct {
	URL      string       `json:"url,omitempty" doc:"The start of links to the TV app."`
	Total    load         `json:"total" doc:"The sum of the nodes that have a load."`
	Nodes    []nodeStatus `json:"nodes" nullable:"false" doc:"The living nodes."`
	Webhooks backlog      `json:"webhooks" doc:"The events that are not yet delivered."`
	Archive  backlog      `json:"archive" doc:"The finished games that are not yet in PostgreSQL."`
}

type nodeStatus struct {
	ID      string        `json:"id" doc:"Its name in logs, which is new at each start."`
	State   cluster.State `json:"state" enum:"ready,unready,stopping,silent,release-1" doc:"A silent node, or one of release 1, has no version or load."`
	Version string        `json:"version,omitempty"`
	Load    *load         `json:"load,omitempty"`
}

type load struct {
	Sockets       int         `json:"sockets"`
	PlayersOnline int         `json:"playersOnline" doc:"A player with devices on two nodes counts on both."`
	Games         int         `json:"games" doc:"Those in play, private ones too."`
	KeyLatency    *keyLatency `json:"keyLatency,omitempty" doc:"From reading an input to having its answer ready. It is left out if there was none."`
}

type keyLatency struct {
	Keys  uint64  `json:"keys" doc:"The inputs of the last 10 to 15 seconds."`
	P50Ms float64 `json:"p50Ms"`
	P99Ms float64 `json:"p99Ms"`
}

type backlog struct {
	State   string `json:"state" enum:"on,off,unknown" doc:"It is off if this node is run without the feature, and unknown if the store did not answer."`
	Waiting int    `json:"waiting"`
}

func (s Status) get(ctx context.Context, _ *struct{}) (*reply[clusterStatus], error) {
	status := clusterStatus{URL: callerOf(ctx).baseURL}
	var counting sync.WaitGroup
	counting.Go(func() { status.Webhooks = countBacklog(ctx, s.Webhooks) })
	counting.Go(func() { status.Archive = countBacklog(ctx, s.Archive) })
	survey := s.Survey(ctx)
	counting.Wait()

	status.Total = loadOf(survey.Total())
	for _, vitals := range survey {
		node := nodeStatus{ID: vitals.Node.String(), State: vitals.State, Version: vitals.Version}
		if vitals.State != cluster.Silent && vitals.State != cluster.Release1 {
			node.Load = new(loadOf(vitals.Load))
		}
		status.Nodes = append(status.Nodes, node)
	}
	return replyWith(status, nil)
}

func loadOf(l cluster.Load) load {
	shown := load{Sockets: l.Sockets, PlayersOnline: l.Players, Games: l.Games}
	if keys := l.Keys.Count(); keys > 0 {
		within := func(share float64) float64 { return float64(l.Keys.Quantile(share)) / float64(time.Millisecond) }
		shown.KeyLatency = &keyLatency{Keys: keys, P50Ms: within(0.5), P99Ms: within(0.99)}
	}
	return shown
}

func countBacklog(ctx context.Context, count func(context.Context) (int, error)) backlog {
	if count == nil {
		return backlog{State: "off"}
	}
	ctx, cancel := context.WithTimeout(ctx, backlogPatience)
	defer cancel()
	waiting, err := count(ctx)
	if err != nil {
		return backlog{State: "unknown"}
	}
	return backlog{State: "on", Waiting: waiting}
}
