package client

import (
	"fmt"
	"net/url"
	"strings"
)

// SocketURL returns the WebSocket URL of a server. It takes the address that a
// TV opens, such as "https://example.com/chess/", or the socket's own, such as
// "wss://example.com/chess/ws".
func SocketURL(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || socketSchemes[u.Scheme] == "" {
		return "", fmt.Errorf("a server's URL is like http://localhost:8080 or ws://localhost:8080/ws, not %q", address)
	}
	isPage := strings.HasPrefix(u.Scheme, "http") && !strings.HasSuffix(u.Path, "/ws")
	if isPage || u.Path == "" || strings.HasSuffix(u.Path, "/") {
		u = u.JoinPath("ws")
	}
	u.Scheme, u.Fragment = socketSchemes[u.Scheme], ""
	return u.String(), nil
}

var socketSchemes = map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
