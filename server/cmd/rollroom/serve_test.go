package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/server"
)

// stopOnceOpen ends a server as soon as it has said where it is.
type stopOnceOpen struct {
	bytes.Buffer
	stop context.CancelFunc
}

func (w *stopOnceOpen) Write(text []byte) (int, error) {
	w.stop()
	return w.Buffer.Write(text)
}

func TestServePrintsItsAddressAndLogsElsewhere(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	var command serveCommand
	_, err := kong.Must(&command).Parse([]string{
		"--listen=127.0.0.1:0", "--data", dir, "--public-url=https://chess.example.com", "--log-format=json",
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	out, log := &stopOnceOpen{stop: stop}, &bytes.Buffer{}
	if err := command.Run(ctx, streams{out: out, err: log}); err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(out.String(), "Open https://chess.example.com on your TV.\n") {
		t.Errorf("printed %q", out.String())
	}
	for _, line := range strings.Split(strings.TrimSpace(log.String()), "\n") {
		if !json.Valid([]byte(line)) {
			t.Errorf("logged %q", line)
		}
	}
	if files, err := os.ReadDir(dir); len(files) == 0 {
		t.Errorf("the data folder is empty: %v", err)
	}
}

func TestTheDefaultsLetASchoolInThroughOneAddress(t *testing.T) {
	var command serveCommand
	if _, err := kong.Must(&command).Parse(nil); err != nil {
		t.Fatal(err)
	}
	url := serving(t, server.Config{Limits: server.Limits(command.Max)})
	var pupils errgroup.Group
	for range 300 {
		pupils.Go(func() error {
			device, err := client.Dial(t.Context(), client.Options{URLs: []string{url}, Patience: time.Nanosecond})
			if err == nil {
				t.Cleanup(device.Close)
			}
			return err
		})
	}
	if err := pupils.Wait(); err != nil {
		t.Error(err)
	}
}
