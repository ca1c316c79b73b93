package server

import (
	"fmt"
	"net"
	"strings"
	"testing"
)

func TestLinksStartWithAnAddressThatAnotherDeviceCanUse(t *testing.T) {
	for _, test := range []struct{ public, reachedAt, want string }{
		{"", "http://chess.lan:8080", "http://chess.lan:8080"},
		{"", "http://localhost:8080", "http://192.0.2.7:8080"},
		{"", "http://[::1]:8080", "http://192.0.2.7:8080"},
		{"https://chess.example.com/", "http://chess.lan:8080", "https://chess.example.com"},
	} {
		l, err := newLinks(test.public)
		must(t, err)
		l.listening("http", &net.TCPAddr{IP: net.IPv4(192, 0, 2, 7), Port: 8080})
		if got := l.base(test.reachedAt); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAPublicURLGivesThePathAndTheOrigin(t *testing.T) {
	for public, want := range map[string]string{
		"https://example.com:443/chess/": "/chess [https://example.com]",
		"http://example.com:8443/a/b":    "/a/b [http://example.com:8443]",
		"https://example.com/":           " [https://example.com]",
	} {
		l, err := newLinks(public)
		must(t, err)
		if got := fmt.Sprint(l.prefix(), " ", l.origins()); got != want {
			t.Errorf("%s: got %s, want %s", public, got, want)
		}
	}
	for _, path := range []string{"//chess", "/chess//", "/a/../b", "/./", "/chess?x=1", "/" + strings.Repeat("é", 20)} {
		if _, err := newLinks("https://example.com" + path); err == nil {
			t.Errorf("%s is accepted", path)
		}
	}
}
