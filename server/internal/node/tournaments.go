package node

import (
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
)

// Tournaments returns the arenas and knockouts.
func (n *Node) Tournaments() *tournament.Service { return n.Host.Tournaments }

// startTournaments comes after the host and the coordinator are made, and before that starts.
func (n *Node) startTournaments(s store.Store, players *player.Book, options Options) {
	n.Host.Tournaments = tournament.New(tournament.Config{
		Store: s, Lobby: n.Lobby, Players: players, Jobs: n.jobs, Watch: n.watchOnline,
		Keep: max(options.Finished.Wanted(), 0),
	})
}
