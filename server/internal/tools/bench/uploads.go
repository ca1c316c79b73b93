package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/testing/bulky"
)

const uploadsAtOnce = 8

// uploads sends each bulky file eight times at once to a new node, and reads how far its peak memory rose.
func (b *bench) uploads() {
	var worst float64
	for _, upload := range bulky.Uploads() {
		b.must(b.scoped(func(b *bench) {
			node := b.node("--data", b.tempDir(), "--trusted-proxy", "127.0.0.1")
			before, body := b.peakMB(node), upload.Body()
			var sending errgroup.Group
			for i := range uploadsAtOnce {
				sending.Go(func() error { return b.send(node, upload, body, fmt.Sprint("192.0.2.", i+1)) })
			}
			b.must(sending.Wait())
			each := (b.peakMB(node) - before) / uploadsAtOnce
			worst = max(worst, each)
			fmt.Printf("  %-28s %5.1f MB each\n", upload.Name, each)
		}))
	}
	fmt.Printf("  at worst %.1f MB each\n", worst)
}

// send names a client, as a proxy does, since one address may send only two large files at once.
func (b *bench) send(node *process, upload bulky.Upload, body, client string) error {
	path, kind := "/imports", "application/json"
	if upload.Form {
		path, kind = "/import", bulky.FormType
	}
	request, err := http.NewRequestWithContext(b.ctx, http.MethodPost, "http://"+node.address+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Content-Type": {kind}, "X-Forwarded-For": {client}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if status := response.StatusCode; status != http.StatusCreated && status != http.StatusUnprocessableEntity && status != http.StatusRequestEntityTooLarge {
		return fmt.Errorf("%s was not checked: %d %.200s", upload.Name, status, answer)
	}
	return err
}

// peakMB returns the most resident memory that a process has had, by Linux's count.
func (b *bench) peakMB(p *process) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	b.must(err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, err = fmt.Sscan(rest, &kib)
	b.must(err)
	return kib * 1024 / 1e6
}
