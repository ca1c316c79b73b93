// Package node is a server without its sockets: the rooms, lobby, profiles and
// sessions that run on one store.
package node

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/limit"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/profile"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/session"
	"github.com/rollroom/rollroom/server/internal/store"
)

// Options configure a node.
type Options struct {
	Log *zap.Logger
	// BaseURL returns the start of links, given how a client reached the server.
	BaseURL func(reachedAt string) string
	Limits  Limits
}

// Limits protect a node. A zero field means no limit.
type Limits struct {
	DevicesPerHour    int // for one address
	GuessesPerMinute  int // for one address
	GamesPerMinute    int // for one device
	InputsPerSecond   int // told to clients; the gateway enforces it
	SpectatorsPerRoom int
	Rooms             int
}

// Node is safe for concurrent use.
type Node struct {
	// Host opens a session for each socket.
	Host *session.Host
	// Rooms runs the games.
	Rooms *room.Hub

	stop   context.CancelFunc
	waking sync.WaitGroup
}

// Start returns a node that must be closed. In the background it loads the
// games that have to end even if nobody returns to them.
func Start(s store.Store, options Options) *Node {
	log, limits := options.Log, options.Limits
	profiles := profile.NewBook(s)
	games := lobby.New(s, profiles, log, room.Options{MaxRooms: limits.Rooms, MaxSpectators: limits.SpectatorsPerRoom})
	host := session.NewHost(games, profiles, session.Options{
		Log:             log,
		BaseURL:         options.BaseURL,
		InputsPerSecond: limits.InputsPerSecond,
		Identities:      limit.Per(limits.DevicesPerHour, time.Hour),
		Guesses:         limit.Per(limits.GuessesPerMinute, time.Minute),
		Games:           limit.Per(limits.GamesPerMinute, time.Minute),
	})
	profiles.Changed = host.ProfileChanged

	ctx, stop := context.WithCancel(context.Background())
	n := &Node{Host: host, Rooms: games.Rooms, stop: stop}
	n.waking.Go(func() {
		if err := games.WakeUnsettled(ctx); err != nil && ctx.Err() == nil {
			log.Warn("running games were not loaded; each will be when a player returns", zap.Error(err))
		}
	})
	return n
}

// Close unloads every room. Close the sessions before it, and the store after.
func (n *Node) Close() {
	n.stop()
	n.waking.Wait()
	n.Rooms.Close()
}
