package gateway

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/netip"
	"testing"
)

func TestOrigins(t *testing.T) {
	r := onLoopback(t, Options{Origins: []string{"https://TV.example/"}})
	for origin, want := range map[string]string{
		"":                              "<nil>",
		"null":                          "<nil>",
		"file://":                       "<nil>",
		"http://" + r.address:           "<nil>",
		"https://tv.example":            "<nil>",
		"http://tv.example":             "status 403",
		"https://tv.example:8443":       "status 403",
		"https://tv.example.other.test": "status 403",
		"http://127.0.0.1":              "status 403",
		"%":                             "status 403",
	} {
		if _, err := r.tryDial(binaryProtocol, http.Header{"Origin": {origin}}); fmt.Sprint(err) != want {
			t.Errorf("origin %q: got %v, want %s", origin, err, want)
		}
	}
	open := onLoopback(t, Options{Origins: []string{"*"}})
	if _, err := open.tryDial(binaryProtocol, http.Header{"Origin": {"https://any.example"}}); err != nil {
		t.Errorf("with *: %v", err)
	}
}

var behindProxies = Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}

func TestAddress(t *testing.T) {
	for _, test := range []struct {
		name, remote string
		forwarded    []string
		want         string
	}{
		{"direct", "192.0.2.1:5", nil, "192.0.2.1"},
		{"mapped", "[::ffff:192.0.2.1]:5", nil, "192.0.2.1"},
		{"IPv6", "[2001:db8:1:2:3:4:5:6%eth0]:5", nil, "2001:db8:1:2::/64"},
		{"untrusted sender", "192.0.2.1:5", []string{"192.0.2.9"}, "192.0.2.1"},
		{"proxy", "10.0.0.1:5", []string{"192.0.2.9"}, "192.0.2.9"},
		{"client's own claim", "10.0.0.1:5", []string{"192.0.2.66, 192.0.2.9"}, "192.0.2.9"},
		{"two proxies", "10.0.0.1:5", []string{"192.0.2.66", "192.0.2.9:77,10.0.0.2"}, "192.0.2.9"},
		{"unreadable hop", "10.0.0.1:5", []string{"192.0.2.66, unknown"}, "10.0.0.1"},
	} {
		r := &http.Request{RemoteAddr: test.remote, Header: http.Header{"X-Forwarded-For": test.forwarded}}
		if got := behindProxies.address(r); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestBaseURL(t *testing.T) {
	https := http.Header{"X-Forwarded-Proto": {"https, http"}}
	for request, want := range map[*http.Request]string{
		{Host: "tv:80", RemoteAddr: "192.0.2.1:5", Header: https}:           "http://tv:80",
		{Host: "tv", RemoteAddr: "10.0.0.1:5", Header: https}:               "https://tv",
		{Host: "tv", RemoteAddr: "10.0.0.1:5", TLS: &tls.ConnectionState{}}: "https://tv",
	} {
		if got := behindProxies.baseURL(request); got != want {
			t.Errorf("from %s: got %s, want %s", request.RemoteAddr, got, want)
		}
	}
}
