package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/archive"
)

const (
	fetchPatience  = 30 * time.Second
	maxReasonBytes = 300
)

// importRecord is readRecord for a game in any known format.
func importRecord(ctx context.Context, source string, stdin io.Reader) (*archive.Game, error) {
	return readRecord(ctx, source, stdin, archive.Import)
}

// readRecord reads a game's record from a file, a URL or, for "-", stdin.
func readRecord(ctx context.Context, source string, stdin io.Reader, read func(io.Reader) (*archive.Game, error)) (*archive.Game, error) {
	var in io.ReadCloser
	var err error
	switch {
	case source == "-":
		in = io.NopCloser(stdin)
	case strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://"):
		in, err = fetch(ctx, http.MethodGet, source, nil)
	default:
		in, err = os.Open(source)
	}
	if err != nil {
		return nil, err
	}
	defer in.Close()
	text := openText(ctx, in)
	defer text.Close()
	return read(text)
}

// fetch returns the body of a server's answer, unless that is a refusal.
func fetch(ctx context.Context, method, url string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: fetchPatience}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusCreated {
		return response.Body, nil
	}
	defer response.Body.Close()
	reason, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes)) // the status may be all there is
	return nil, fmt.Errorf("the server answered %d: %q", response.StatusCode, strings.TrimSpace(string(reason)))
}
