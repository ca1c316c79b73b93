package cluster

import (
	"context"
	"maps"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
)

// rewatchEvery is how soon a watch takes in a new node, or one whose line broke. It looks only in memory.
const rewatchEvery = time.Second

// Roster returns the players who are connected to this node.
func (c *Cluster) Roster() *presence.Roster { return &c.roster }

// WatchPlayers calls show with those of some players who are online, on any node:
// once before it returns, and then after each change until stop has returned.
// Each node is asked once and sends changes, and its players go offline when its line breaks.
func (c *Cluster) WatchPlayers(players []string, show func(presence.Online)) (stop func()) {
	w := &watch{cluster: c, players: players, tally: presence.NewTally(), asked: map[store.Node]remoteWatch{}}
	stopHere := c.roster.Watch(players, w.tally.From(c.config.Members.Self()))
	shown := w.tally.Online()
	show(shown)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		w.run(ctx, shown, show)
	}()
	return func() {
		stopHere()
		cancel()
		<-ended
	}
}

// watch follows some players on every node.
type watch struct {
	cluster *Cluster
	players []string
	tally   *presence.Tally
	asked   map[store.Node]remoteWatch
}

// remoteWatch is the part of a watch that one other node serves.
type remoteWatch struct {
	caller *caller
	link   uint64
	node   store.Node
	tally  *presence.Tally
}

func (w *watch) run(ctx context.Context, shown presence.Online, show func(presence.Online)) {
	ticker := time.NewTicker(rewatchEvery)
	defer ticker.Stop()
	for w.askOtherNodes(); ; {
		select {
		case <-ticker.C:
			w.askOtherNodes()
		case <-w.tally.Changed():
			if online := w.tally.Online(); !maps.Equal(online, shown) {
				shown = online
				show(online)
			}
		case <-ctx.Done():
			for _, remote := range w.asked {
				remote.caller.watches.take(remote.link)
				remote.ask(nil)
			}
			return
		}
	}
}

// askOtherNodes asks each living node that does not serve the watch.
func (w *watch) askOtherNodes() {
	maps.DeleteFunc(w.asked, func(_ store.Node, remote remoteWatch) bool {
		_, served := remote.caller.watches.get(remote.link)
		return !served
	})
	members := w.cluster.config.Members
	for _, node := range members.Living() {
		if _, asked := w.asked[node]; asked || node == members.Self() || len(w.players) == 0 {
			continue
		}
		caller := w.cluster.call(node)
		remote := remoteWatch{caller, caller.numbers.Add(1), node, w.tally}
		if caller.watches.put(remote.link, remote) {
			w.asked[node] = remote
			remote.ask(w.players)
		}
	}
}

func (r remoteWatch) ask(players []string) {
	r.caller.line.Send(&wire.Message{Link: r.link, Kind: &wire.Message_WatchPlayers{WatchPlayers: &wire.WatchPlayers{Players: players}}})
}

func (r remoteWatch) hear(news *wire.PlayerStatus) {
	r.tally.From(r.node)(news.GetPlayer(), presence.Status{Online: news.GetOnline(), Game: news.GetGame()})
}

// watchPlayers starts or ends a watch for the caller.
func (c *callee) watchPlayers(link uint64, players []string) {
	if stop, ok := c.watches.take(link); ok {
		stop()
	}
	if len(players) == 0 {
		return
	}
	c.watches.put(link, c.cluster.roster.Watch(players, func(player string, status presence.Status) {
		news := &wire.PlayerStatus{Player: player, Online: status.Online, Game: status.Game}
		c.line.Send(&wire.Message{Link: link, Kind: &wire.Message_PlayerStatus{PlayerStatus: news}})
	}))
}
