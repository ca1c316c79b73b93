package gateway

import (
	"net"
	"net/http"
	"sync"
)

const (
	// opensPerAddress leaves most of opensAtOnce to others when a whole school connects.
	opensPerAddress = opensAtOnce / 4
	// A browser loads a page over up to six connections, and keeps them for a while.
	connectionsPerSocket = 6
	spareConnections     = 64
)

// share is what the sockets of one address hold.
type share struct {
	sockets int
	opening chan struct{} // a place for each of its sessions that may be opening
}

func (o *Options) newShare() *share {
	if o.SocketsPerAddress == 0 {
		return &share{opening: make(chan struct{}, opensAtOnce)}
	}
	return &share{opening: make(chan struct{}, opensPerAddress)}
}

// LimitConnections returns an http.Server's ConnState hook, which keeps one
// address from using up the process's files with connections that are not yet
// sockets. It closes the excess unanswered. Trusted proxies have no limit.
func (g *Gateway) LimitConnections() func(net.Conn, http.ConnState) {
	var mu sync.Mutex
	open := map[string]int{}
	most := spareConnections + connectionsPerSocket*g.options.SocketsPerAddress
	return func(conn net.Conn, state http.ConnState) {
		peer := parseAddress(conn.RemoteAddr().String())
		if g.options.SocketsPerAddress == 0 || g.options.trusts(peer) {
			return
		}
		address := limitKey(peer)
		mu.Lock()
		defer mu.Unlock()
		switch state {
		case http.StateNew:
			if open[address]++; open[address] > most {
				conn.Close() // the server finds it closed, and reports that here
			}
		case http.StateHijacked, http.StateClosed:
			if open[address]--; open[address] == 0 {
				delete(open, address)
			}
		}
	}
}
