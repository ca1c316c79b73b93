package main

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// onceOpen is a server's output, which passes on the address that it prints.
type onceOpen chan string

func (o onceOpen) Write(text []byte) (int, error) {
	if rest, found := strings.CutPrefix(string(text), "Open "); found {
		o <- strings.Fields(rest)[0]
	}
	return len(text), nil
}

func TestServeTakesAPIKeysFromItsEnvironmentAndLimitsThem(t *testing.T) {
	t.Setenv("ROLLROOM_API_KEY", "one,two")
	for limits, again := range map[string]int{"on": http.StatusTooManyRequests, "off": http.StatusOK} {
		var command serveCommand
		flags := []string{"--listen=127.0.0.1:0", "--data", t.TempDir(), "--max-keyed-requests-per-minute=1", "--limits", limits}
		if _, err := kong.Must(&command, kong.DefaultEnvars("ROLLROOM")).Parse(flags); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		opened, stopped := make(onceOpen), make(chan error)
		go func() { stopped <- command.Run(ctx, streams{out: opened, err: io.Discard}) }()
		select {
		case address := <-opened:
			expectStatus(t, address, "one", http.StatusOK)
			expectStatus(t, address, "two", http.StatusOK)
			expectStatus(t, address, "two", again)
			expectStatus(t, address, "one,two", http.StatusUnauthorized)
		case err := <-stopped:
			t.Fatal(err)
		}
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	}
}

func expectStatus(t *testing.T, address, key string, want int) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, address+"/api/v1/reports", nil)
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != want {
		t.Errorf("the key %q gets %d, want %d", key, response.StatusCode, want)
	}
}
