package server

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"
)

// maxURLBytes keeps a link's QR code readable from a sofa, and its frame small.
const maxURLBytes = 100

// links decides how the links that devices pass to each other begin.
type links struct {
	public *url.URL // the operator's choice, with no slash at its end; or nil
	own    string   // the start of links where a client's own way is no use
}

func newLinks(publicURL string) (links, error) {
	if publicURL == "" {
		return links{}, nil
	}
	errForm := fmt.Errorf("the public URL must be like https://chess.example.com or https://example.com/chess/, with no query and at most %d bytes", maxURLBytes)
	u, err := url.Parse(publicURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return links{}, errForm
	}
	public := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/")}
	if strings.TrimSuffix(path.Clean("/"+public.Path), "/") != public.Path || len(public.String()) > maxURLBytes {
		return links{}, errForm
	}
	return links{public: public, own: public.String()}, nil
}

func (l *links) listening(scheme string, address net.Addr) {
	at := address.(*net.TCPAddr)
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = networkHost()
	}
	l.own = cmp.Or(l.own, scheme+"://"+net.JoinHostPort(host, strconv.Itoa(at.Port)))
}

// prefix returns the public URL's path, such as "/chess", or "" for none.
func (l *links) prefix() string {
	if l.public == nil {
		return ""
	}
	return l.public.Path
}

// home returns the address to open on a TV. A path ends in a slash, without
// which a proxy's rule for it may not match.
func (l *links) home() string {
	if l.prefix() == "" {
		return l.own
	}
	return l.own + "/"
}

// base returns the start of a link made by a client that came by reachedAt.
// "localhost" would mean nothing to the device that is given the link.
func (l *links) base(reachedAt string) string {
	if l.own == "" && len(reachedAt) <= maxURLBytes { // mounted in another program, whose address is not known
		return reachedAt
	}
	u, err := url.Parse(reachedAt)
	if l.public != nil || err != nil || len(reachedAt) > maxURLBytes || u.Hostname() == "localhost" {
		return l.own
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil && ip.IsLoopback() {
		return l.own
	}
	return reachedAt
}

// origins returns the public URL's origin as a browser writes it, with no default port.
func (l *links) origins() []string {
	if l.public == nil {
		return nil
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[l.public.Scheme]
	return []string{l.public.Scheme + "://" + strings.TrimSuffix(l.public.Host, defaultPort)}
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
