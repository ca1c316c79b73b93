package client_test

import (
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
)

func TestSocketURL(t *testing.T) {
	for address, want := range map[string]string{
		"http://192.168.1.5:8080":           "ws://192.168.1.5:8080/ws",
		"HTTP://[::1]:8080/":                "ws://[::1]:8080/ws",
		"https://example.com/chess":         "wss://example.com/chess/ws",
		"https://example.com/chess/#top":    "wss://example.com/chess/ws",
		"https://example.com/%C3%A9checs/":  "wss://example.com/%C3%A9checs/ws",
		"https://example.com/chess/ws":      "wss://example.com/chess/ws",
		"https://example.com/ws/":           "wss://example.com/ws/ws",
		"http://ws":                         "ws://ws/ws",
		"ws://localhost:8080":               "ws://localhost:8080/ws",
		"wss://example.com/chess/":          "wss://example.com/chess/ws",
		"wss://example.com/socket?node=two": "wss://example.com/socket?node=two",
		"localhost:8080":                    "",
		"ftp://example.com":                 "",
		"":                                  "",
	} {
		if got, err := client.SocketURL(address); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", address, got, err, want)
		}
	}
}
