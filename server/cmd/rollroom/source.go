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
)

const (
	fetchPatience  = 30 * time.Second
	maxReasonBytes = 300
)

// readRecord reads a game's record from a file, a URL or, for "-", stdin.
func readRecord[T any](ctx context.Context, source string, stdin io.Reader, read func(io.Reader) (*T, error)) (*T, error) {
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
	response, err := request(ctx, method, url, body)
	if err != nil {
		return nil, err
	}
	if err := refusalIn(response); err != nil {
		response.Body.Close()
		return nil, err
	}
	return response.Body, nil
}

func request(ctx context.Context, method, url string, body []byte) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	return (&http.Client{Timeout: fetchPatience}).Do(r)
}

func refusalIn(response *http.Response) error {
	if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusCreated {
		return nil
	}
	reason, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes)) // the status may be all there is
	return fmt.Errorf("the server answered %d: %q", response.StatusCode, strings.TrimSpace(string(reason)))
}
