package upload

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/rollroom/rollroom/engine/record"
)

const (
	// A body may pause for stallTime, and take readTime in all.
	stallTime = 15 * time.Second
	readTime  = time.Minute
	// maxBodyBytes allows for what a form adds to its file.
	maxBodyBytes = record.MaxBytes + 16<<10
	chunkBytes   = 32 << 10

	// An upload is charged for what it has sent, so one that stalls holds little.
	// An address may hold two of the largest or 80 small ones, and a node four times that.
	entryBytes   = 256 << 10
	addressBytes = 20 << 20
	nodeBytes    = 4 * addressBytes
)

var (
	errTooMany = &refusal{http.StatusTooManyRequests, "too many games are being sent from this address at once; try again in a moment"}
	errStalled = &refusal{http.StatusRequestTimeout, "the file did not arrive in time; check the connection and send it again"}
	errCutOff  = &refusal{http.StatusBadRequest, "the file did not arrive whole; send it again"}
)

// budget shares out the memory for uploads in progress.
type budget struct {
	mu        sync.Mutex
	total     int
	byAddress map[string]int
}

// claim is one upload's part of a budget.
type claim struct {
	budget  *budget
	address string
	bytes   int
}

func (c *claim) grow(bytes int) *refusal {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.byAddress[c.address]+bytes > addressBytes:
		return errTooMany
	case b.total+bytes > nodeBytes:
		return errBusy
	}
	c.bytes += bytes
	b.total += bytes
	b.byAddress[c.address] += bytes
	return nil
}

func (c *claim) release() {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.total -= c.bytes
	if b.byAddress[c.address] -= c.bytes; b.byAddress[c.address] == 0 {
		delete(b.byAddress, c.address)
	}
}

// receive reads the request's whole body into memory, and leaves that in its place.
func receive(w http.ResponseWriter, r *http.Request, memory *claim) *refusal {
	if refused := memory.grow(entryBytes); refused != nil {
		return refused
	}
	var body net.Buffers // which grows without copying, and lets go of what has been read
	chunk, size, end := make([]byte, 0, chunkBytes), 0, time.Now().Add(readTime)
	for {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(min(stallTime, time.Until(end)))) // on a closed connection, the read fails too
		n, err := r.Body.Read(chunk[len(chunk):cap(chunk)])
		if size += n; size > maxBodyBytes {
			return errTooLarge
		}
		if refused := memory.grow(n); refused != nil {
			return refused
		}
		if chunk = chunk[:len(chunk)+n]; len(chunk) == cap(chunk) {
			body, chunk = append(body, chunk), make([]byte, 0, chunkBytes)
		}
		switch {
		case errors.Is(err, io.EOF):
			body = append(body, chunk)
			r.Body = io.NopCloser(&body)
			return nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return errStalled
		case err != nil:
			return errCutOff
		}
	}
}
