package main

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/server"
)

// serving runs a server until the test ends, and returns the address that it prints.
func serving(t *testing.T, config server.Config) string {
	config.Listen, config.DataDir = "127.0.0.1:0", t.TempDir()
	s, err := server.Listen(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(t.Context()) }()
	t.Cleanup(func() { <-served })
	return s.URL()
}

func TestCommandsTakeThePrintedAddressAndTheSockets(t *testing.T) {
	printed := serving(t, server.Config{})
	for _, url := range []string{printed, printed + "/", "ws" + strings.TrimPrefix(printed, "http") + "/ws"} {
		for input, command := range map[string]interface {
			Run(context.Context, streams) error
		}{
			"ok": &keysCommand{URL: []string{url}, DFEN: "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 PNN"},
			"":   &loadCommand{URL: []string{url}, Rooms: 1, Rate: 1, Duration: time.Millisecond},
			`{"turns":[{"dice":[2,3,3],"moves":["b1c3"]}]}`: &importCommand{URL: url, File: "-"},
		} {
			if err := command.Run(t.Context(), streams{in: strings.NewReader(input), out: io.Discard, err: io.Discard}); err != nil {
				t.Errorf("%T at %s: %v", command, url, err)
			}
		}
	}
}

func TestRoutesAreFoundUnderAPath(t *testing.T) {
	for _, url := range []string{"https://example.com/chess", "https://example.com/chess/?join=1", "wss://example.com/chess/ws"} {
		if got, err := routeURL(url, "/imports"); got != "https://example.com/chess/imports" {
			t.Errorf("%s: got %s, %v", url, got, err)
		}
	}
}

func TestACommandThatMeetsALimitSaysSoAtOnce(t *testing.T) {
	url := serving(t, server.Config{Limits: server.Limits{SocketsPerAddress: 1}})
	first, err := client.Dial(t.Context(), client.Options{URLs: []string{url}})
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	ctx, stop := context.WithCancel(t.Context())
	said := &stopOnceOpen{stop: stop}
	err = (&playCommand{URL: url, Guest: true}).Run(ctx, streams{err: said})
	if err == nil || !strings.Contains(said.String(), "too many connections from this address") {
		t.Errorf("it said %q, and ended with %v", said, err)
	}
}

func TestServersUnderTwoPathsOfOneHostKeepATokenEach(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", os.Getenv("HOME"))
	swap := func(path, token string) string {
		file, kept, err := tokenFor("https://example.com" + path)
		if err == nil {
			err = file.save(token)
		}
		if err != nil {
			t.Fatal(err)
		}
		return kept
	}
	got := []string{swap("/", "host"), swap("/a/", "a"), swap("/b", "b"), swap("/a", "a"), swap("/b/ws", "b"), swap("", "host")}
	if strings.Join(got, ",") != ",host,host,a,b,host" {
		t.Errorf("the tokens found were %q", got)
	}
}
