package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/archive"
)

const (
	fetchPatience  = 30 * time.Second
	maxReasonBytes = 120
)

// readRecord reads a game's record from a file, a URL or, for "-", stdin.
func readRecord(ctx context.Context, source string, stdin io.Reader) (*archive.Game, error) {
	var in io.ReadCloser
	var err error
	switch {
	case source == "-":
		in = io.NopCloser(stdin)
	case strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://"):
		in, err = fetchRecord(ctx, source)
	default:
		in, err = os.Open(source)
	}
	if err != nil {
		return nil, err
	}
	defer in.Close()
	text := openText(ctx, in)
	defer text.Close()
	return archive.Read(text)
}

func fetchRecord(ctx context.Context, url string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: fetchPatience}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	reason, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes)) // the status may be all there is
	return nil, fmt.Errorf("the server answered %d: %q", response.StatusCode, strings.TrimSpace(string(reason)))
}
