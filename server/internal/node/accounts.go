package node

import (
	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
)

// startAccounts comes after the lobby and the coordinator are made, and before that starts.
func (n *Node) startAccounts(s store.Store, players *player.Book, devices *player.Devices, options Options) {
	departures := &account.Departures{
		Store: s, Players: players, Devices: devices, Imports: n.Imports, Lobby: n.Lobby, Rooms: &n.cluster, Jobs: n.jobs,
		Erasures: account.NewErasures(s, n.Finished, n.jobs),
	}
	histories := account.Histories{Games: n.Finished, Players: players}
	n.jobs.Handle(account.DepartureJob, departures.Step)
	n.Accounts = account.Services{
		Gate:       &account.Gate{Credentials: credential.Start(options.Auth, s, n.log), Players: players, Departures: departures, Names: options.Names},
		Departures: departures,
		Exports:    &account.Exports{Store: s, Players: players, Imports: n.Imports, Histories: histories},
		Histories:  histories,
	}
}
