package server

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
)

// maxURLBytes keeps a link's QR code readable from a sofa, and its frame small.
const maxURLBytes = 100

// links decides how the links that devices pass to each other begin.
type links struct {
	public string // the operator's choice, if any
	home   string // the address to open on a TV
}

func newLinks(publicURL string) (links, error) {
	if publicURL == "" {
		return links{}, nil
	}
	u, err := url.Parse(publicURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil ||
		u.Path != "" && u.Path != "/" || u.RawQuery != "" || len(publicURL) > maxURLBytes {
		return links{}, fmt.Errorf("the public URL must be like https://chess.example.com, with no path and at most %d bytes", maxURLBytes)
	}
	return links{public: u.Scheme + "://" + u.Host}, nil
}

func (l *links) listening(scheme string, address net.Addr) {
	at := address.(*net.TCPAddr)
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = networkHost()
	}
	l.home = cmp.Or(l.public, scheme+"://"+net.JoinHostPort(host, strconv.Itoa(at.Port)))
}

// base returns the start of a link made by a client that came by reachedAt.
// "localhost" would mean nothing to the device that is given the link.
func (l *links) base(reachedAt string) string {
	u, err := url.Parse(reachedAt)
	if l.public != "" || err != nil || len(reachedAt) > maxURLBytes || u.Hostname() == "localhost" {
		return l.home
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil && ip.IsLoopback() {
		return l.home
	}
	return reachedAt
}

func (l *links) origins() []string {
	if l.public == "" {
		return nil
	}
	return []string{l.public}
}

// networkHost returns this machine's likeliest address on a home network.
func networkHost() string {
	addresses, _ := net.InterfaceAddrs() // with none, only this machine can connect
	host := "localhost"
	for _, address := range addresses {
		network, ok := address.(*net.IPNet)
		if !ok || network.IP.To4() == nil || !network.IP.IsPrivate() {
			continue
		}
		// Routers hand out 192.168.x.x; other private ranges are often a VPN's or a container's.
		if host == "localhost" || network.IP.To4()[0] == 192 {
			host = network.IP.String()
		}
		if network.IP.To4()[0] == 192 {
			break
		}
	}
	return host
}
