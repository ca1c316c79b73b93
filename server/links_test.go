package server

import (
	"net"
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
