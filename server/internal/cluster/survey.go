package cluster

import (
	"context"
	"sync"

	"github.com/rollroom/rollroom/server/internal/cluster/release1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/build"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

// State is how a living node is doing.
type State string

// The states. A node in either of the last two gives no figures.
const (
	Ready    State = "ready"
	Unready  State = "unready" // it is cut off from the store or from the other nodes
	Stopping State = "stopping"
	Silent   State = "silent"    // it did not answer in time
	Release1 State = "release-1" // it cannot be asked
)

// Load is what one node or several are carrying.
type Load struct {
	Sockets int
	// Players are those online. One with devices on two nodes counts on both.
	Players int
	// Games are those in play, private ones too.
	Games int
	// Keys are the times taken to answer recent inputs.
	Keys metrics.Latencies
}

// Vitals are what is known of one node.
type Vitals struct {
	Node    store.Node
	State   State
	Version string
	Load
}

// Survey has the vitals of each living node, in the order of their numbers.
type Survey []Vitals

// Total adds up the nodes that gave figures.
func (s Survey) Total() (total Load) {
	for _, node := range s {
		total.Sockets += node.Sockets
		total.Players += node.Players
		total.Games += node.Games
		total.Keys = total.Keys.Plus(node.Keys)
	}
	return total
}

// surveyor is what a node keeps in order to ask for vitals and to give its own.
type surveyor struct {
	latest *cache[Survey]
	total  *cache[Load]
	keys   *metrics.Window
}

func (s *surveyor) start(set *metrics.Set) {
	*s = surveyor{newCache[Survey](), newCache[Load](), metrics.NewWindow(set.KeySeconds)}
}

// Survey asks every living node how it is doing. Nobody may change the result.
// It reads no stored value, and all callers within a second share one answer.
// A silent node holds it up for briefPatience.
func (c *Cluster) Survey(ctx context.Context) Survey {
	ctx = context.WithoutCancel(ctx) // a caller who leaves must not spoil the answer for the others
	return c.survey.latest.get(func() Survey {
		living := c.config.Members.Living()
		survey := make(Survey, len(living))
		var asking sync.WaitGroup
		for i, node := range living {
			asking.Go(func() { survey[i] = c.vitalsOf(ctx, node) })
		}
		asking.Wait()
		return survey
	})
}

// Total is a Survey's, up to two seconds old. Any number of screens, on any number of nodes, may show it.
func (c *Cluster) Total(ctx context.Context) Load {
	ctx = context.WithoutCancel(ctx)
	return c.survey.total.get(func() Load {
		if answer := c.askGatherer(ctx, &wire.Message{Kind: &wire.Message_AskVitals{AskVitals: &wire.AskVitals{Everywhere: true}}}); answer != nil {
			return unpackVitals(0, answer.GetVitals()).Load
		}
		return c.Survey(ctx).Total()
	})
}

func (c *Cluster) vitalsFor(question *wire.AskVitals) *wire.Vitals {
	if !question.GetEverywhere() {
		return c.vitalsHere()
	}
	total := c.Survey(context.Background()).Total()
	return &wire.Vitals{Sockets: uint32(total.Sockets), Players: uint32(total.Players), Games: uint32(total.Games), KeyBuckets: total.Keys}
}

func (c *Cluster) vitalsOf(ctx context.Context, node store.Node) Vitals {
	if node == c.config.Members.Self() {
		return unpackVitals(node, c.vitalsHere())
	}
	if release1.Runs(node) {
		return Vitals{Node: node, State: Release1}
	}
	answer, err := c.askBriefly(ctx, node, &wire.Message{Kind: &wire.Message_AskVitals{AskVitals: &wire.AskVitals{}}})
	if err != nil || answer.GetVitals() == nil {
		return Vitals{Node: node, State: Silent}
	}
	return unpackVitals(node, answer.GetVitals())
}

func (c *Cluster) vitalsHere() *wire.Vitals {
	return &wire.Vitals{
		Version:    version(),
		Healthy:    c.Healthy(),
		Stopping:   c.stopping(),
		Sockets:    uint32(metrics.Value(c.config.Metrics.Sockets)),
		Players:    uint32(c.roster.Count()),
		Games:      uint32(len(c.playing.read(c.config.Hub.Scenes))),
		KeyBuckets: c.survey.keys.Read(),
	}
}

var version = sync.OnceValue(build.Version)

func unpackVitals(node store.Node, v *wire.Vitals) Vitals {
	state := Ready
	if v.GetStopping() {
		state = Stopping
	} else if !v.GetHealthy() {
		state = Unready
	}
	return Vitals{node, state, v.GetVersion(), Load{int(v.GetSockets()), int(v.GetPlayers()), int(v.GetGames()), v.GetKeyBuckets()}}
}
