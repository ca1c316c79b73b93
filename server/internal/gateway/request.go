package gateway

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// allowsOrigin admits native clients, which send no origin, packaged TV apps,
// whose pages are files, the server's own pages and the listed ones.
func (o *Options) allowsOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || origin == "null" || strings.HasPrefix(origin, "file://") {
		return true
	}
	if page, err := url.Parse(origin); err == nil && strings.EqualFold(page.Host, r.Host) {
		return true
	}
	return o.listsOrigin(origin)
}

func (o *Options) listsOrigin(origin string) bool {
	return slices.ContainsFunc(o.Origins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	})
}

// address names the client for limits. Each proxy appends the address that it
// saw, so the last untrusted one is the client, and all before it is hearsay.
func (o *Options) address(r *http.Request) string {
	client := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(headerList(r, "X-Forwarded-For")) {
		previous := parseAddress(hop)
		if !o.trusts(client) || !previous.IsValid() {
			break
		}
		client = previous
	}
	if !client.IsValid() {
		return r.RemoteAddr
	}
	return limitKey(client)
}

// limitKey takes an IPv6 address for its /64, since one home has all of that to pick from.
func limitKey(client netip.Addr) string {
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().String()
	}
	return client.String()
}

func (o *Options) baseURL(r *http.Request) string {
	secure := r.TLS != nil
	if schemes := headerList(r, "X-Forwarded-Proto"); len(schemes) > 0 && o.trusts(parseAddress(r.RemoteAddr)) {
		secure = strings.EqualFold(schemes[0], "https") || strings.EqualFold(schemes[0], "wss")
	}
	if secure {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func (o *Options) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(o.TrustedProxies, func(proxies netip.Prefix) bool {
		return proxies.Contains(address)
	})
}

// parseAddress reads an IP address with or without a port. Anything else gives
// the invalid address.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// headerList returns the comma-separated items on all the lines of a header.
func headerList(r *http.Request, name string) []string {
	return strings.FieldsFunc(strings.Join(r.Header.Values(name), ","), func(c rune) bool {
		return c == ',' || c == ' ' || c == '\t'
	})
}

// Client returns the address of any request's client, and how that reached the server, as for a socket.
func (g *Gateway) Client(r *http.Request) (address, baseURL string) {
	return g.options.address(r), g.options.baseURL(r)
}

// ListsOrigin reports whether the options name a foreign page's origin, or allow all.
func (g *Gateway) ListsOrigin(origin string) bool { return g.options.listsOrigin(origin) }
