// Package node is a server without its sockets: the rooms, lobby, profiles and
// sessions that run on one store, and its place in the cluster.
package node

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/api/webhook"
	"github.com/rollroom/rollroom/server/internal/cluster"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/seeks"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/player/friends"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/records/coaching"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/loader"
	"github.com/rollroom/rollroom/server/internal/session"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const leavePatience = time.Second

// An address may start as many games as busyDevices of its devices could. A room
// outlasts its game by a minute, so all of them together could fill the node.
const busyDevices = 100

// Options configure a node.
type Options struct {
	// Bus reaches the other nodes on the store. It is nil if there can be none.
	Bus store.Bus
	Log *zap.Logger
	// BaseURL returns the start of links, given how a client reached the server.
	BaseURL func(reachedAt string) string
	// Stopping reports whether the server has been told to stop. It may be nil.
	Stopping func() bool
	// Thinking is the most for a bot's turn. With zero it does a fixed amount of work.
	Thinking time.Duration
	// Variants are what the menus offer, and Games the code of those that are not fairy games.
	Variants  variants.List
	Games     games.Library
	Names     names.Policy
	Languages text.Languages // nil for the shipped ones
	About     ui.About
	Auth      credential.Options
	Limits    Limits
	// Readings returns the source by which the node judges its strain. With nil it is never strained.
	Readings func(*metrics.Set) func() strain.Reading
	// Webhook may be nil.
	Webhook  *webhook.Receiver
	Finished finished.Options
}

// Limits protect a node. A zero field means no limit.
type Limits struct {
	DevicesPerHour    int // for one address
	GuessesPerMinute  int // wrong codes, for one address
	GamesPerMinute    int // for one device
	InputsPerSecond   int // told to clients; the gateway enforces it
	SpectatorsPerRoom int
	Rooms             int
}

// Node is safe for concurrent use.
type Node struct {
	place
	vitals

	// Host opens a session for each socket.
	Host *session.Host
	// Rooms runs the games that this node holds.
	Rooms   *room.Hub
	Lobby   *lobby.Lobby
	Imports *imports.Library
	// Finished has the games that are over.
	Finished *finished.Games
	// Desk takes the operator's requests about players.
	Desk     *moderation.Desk
	Accounts account.Services
	// Webhooks is nil if there is no receiver, and then has no backlog.
	Webhooks *webhook.Publisher

	queue        *seeks.Queue
	stopWatching []func()
}

// Start returns a node that must be closed. ctx bounds only the start.
func Start(ctx context.Context, s store.Store, options Options) (*Node, error) {
	if err := guardRetention(ctx, s, &options.Finished, options.Log); err != nil {
		return nil, fmt.Errorf("cannot write to the store: %w", err)
	}
	nodes, err := membership.Join(ctx, s, options.Bus != nil)
	if err != nil {
		return nil, fmt.Errorf("cannot write to the store: %w", err)
	}
	n := &Node{place: place{members: nodes}, vitals: newVitals(options.Log, nodes.Self())}
	limits := options.Limits
	players := player.NewBook(s, n.cluster.Nudge)
	n.Finished = finished.New(s, options.Finished)
	n.Lobby, n.Imports = lobby.New(s, players), imports.New(n.Finished.Logs(), players, options.Games)
	n.Lobby.OnResult(n.Finished.Enter)
	analyses := coaching.Desk{Store: s, Players: players}
	n.Rooms = room.NewHub(s, nodes, loader.New(options.Games, n.Lobby, analyses, n.Finished.LogRetention()), n.log, room.Options{
		MaxRooms: limits.Rooms, MaxSpectators: limits.SpectatorsPerRoom, Thinking: options.Thinking, Metrics: n.Metrics,
		Redact: player.TombstonesIn(s).Redact, Restore: n.Finished.Restorer(), Strain: n.Strain, Carry: n.cluster.Carry,
	})
	n.Lobby.Rooms, n.Lobby.Anywhere, n.Lobby.Games, n.Lobby.Moved = n.Rooms, &n.cluster, options.Games, n.Finished.Moved
	n.Lobby.Strain = n.Strain
	n.jobs = coordinator.New(coordinator.Config{Store: s, Members: nodes, Forward: n.cluster.ForwardJob, Log: n.log})
	n.queue = seeks.New(seeks.Config{Store: s, Games: n.Lobby, Players: players, Members: nodes, Jobs: n.jobs})
	n.Lobby.OnResult(n.queue.Judge)
	lists := friends.New(players)
	players.OnForget(lists.Forget)
	n.Desk = moderation.NewDesk(s, players)
	players.OnForget(n.Desk.Forget)
	devices := player.NewDevices(players)
	n.startAccounts(s, players, devices, options)
	reports := moderation.NewInbox(s)
	n.Host = session.NewHost(session.Services{
		Cluster: &n.cluster, Lobby: n.Lobby, Queue: n.queue, Players: players, Devices: devices, Imports: n.Imports,
		Friends: lists, Reports: reports, Accounts: n.Accounts,
		Coach: &coaching.Coach{Desk: analyses, Imports: n.Imports, Finished: n.Finished, Rooms: n.Rooms, Rules: options.Games},
	}, session.Options{
		Log:             n.log,
		Metrics:         n.Metrics,
		Site:            ui.Site{Variants: options.Variants, Games: options.Games, Names: options.Names, About: options.About, Languages: options.Languages},
		BaseURL:         options.BaseURL,
		InputsPerSecond: limits.InputsPerSecond,
		Identities:      limit.Per(limits.DevicesPerHour, time.Hour),
		Guesses:         limit.Per(limits.GuessesPerMinute, time.Minute),
		Games:           limit.Per(limits.GamesPerMinute, time.Minute),
		AddressGames:    limit.Per(busyDevices*limits.GamesPerMinute, time.Minute),
	})
	n.startTournaments(s, players, options)
	n.announce(s, reports, options.Webhook)
	stopUpkeep := n.maintainFinished(options.Games)
	n.cluster.Start(ctx, cluster.Config{
		Store: s, Bus: options.Bus, Members: nodes, Hub: n.Rooms, Sessions: n.Host, Jobs: n.jobs, Log: n.log, Metrics: n.Metrics,
		Stopping: options.Stopping,
	})
	n.Rooms.Start()
	n.jobs.Start()
	n.Accounts.Departures.Erasures.Resume()
	n.stopWatching = []func(){stopUpkeep, n.watchStrain(options), watchForLoss(nodes, n.Host), n.Desk.Watch(n.log, n.Host.HearOperator)}
	return n, nil
}

// Players returns the profiles.
func (n *Node) Players() *player.Book { return n.Accounts.Gate.Players }

// Drain sends the devices on and hands the rooms over, if there is another node to take
// them, and stops the clocks of the rooms that stay. Admit no more sockets before it.
func (n *Node) Drain(ctx context.Context) {
	if living, _, _ := n.members.Census(ctx); len(living) > 1 {
		n.log.Info("handing rooms over")
		n.cluster.Drain(ctx, n.Host.SendOn)
	}
	n.Rooms.StopClocks(ctx)
}

// Close unloads every room and leaves the cluster. Close the sessions before
// it, and the store after.
func (n *Node) Close() {
	for _, stop := range n.stopWatching {
		stop()
	}
	n.Host.HearOperator(moderation.Announcement{}) // stops the timer of its end
	n.Accounts.Gate.Credentials.Close()
	n.jobs.Close()
	n.Tournaments().Close()
	n.Webhooks.Close()
	n.queue.Close()
	n.Rooms.Close()
	ctx, cancel := context.WithTimeout(context.Background(), leavePatience)
	defer cancel()
	if err := n.members.Leave(ctx); err != nil {
		n.log.Warn("the other nodes were not told that this one has left; they will notice", zap.Error(err))
	}
	n.cluster.Close()
}
