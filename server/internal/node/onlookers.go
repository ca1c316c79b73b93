package node

import (
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/session/onlooker"
)

// Onlookers returns the host of the sockets that only look at a game.
func (n *Node) Onlookers(game string) gateway.Host {
	return onlooker.Host{Cluster: &n.cluster, Game: game, Languages: n.Host.Site.Languages}
}
