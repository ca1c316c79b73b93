// Package hooktest is an operator's backend, for tests of webhooks.
package hooktest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Secret is what a backend verifies with.
const Secret = "whsec_YSBzZWNyZXQgdGhhdCBvbmx5IHRoZSB0ZXN0cyB1c2U="

// Hang is an answer that never comes.
const Hang = 0

// Post is one attempt that reached a backend.
type Post struct {
	ID, Body string    `json:"-"`
	Arrived  time.Time `json:"-"`

	Type      string
	Timestamp time.Time
	Data      map[string]any
}

// Backend fails its test on a post whose signature is wrong, or whose id has had
// another body. It is a handler, and also a transport that needs no socket.
type Backend struct {
	t *testing.T

	mu           sync.Mutex
	answer       func(Post) (status int)
	tried, taken []Post
}

// New returns a backend that takes everything.
func New(t *testing.T) *Backend {
	return &Backend{t: t, answer: func(Post) int { return http.StatusNoContent }}
}

// AnswerBy sets what gives each post its status. It may take its time.
func (b *Backend) AnswerBy(answer func(Post) (status int)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answer = answer
}

// Answer gives every post one status.
func (b *Backend) Answer(status int) { b.AnswerBy(func(Post) int { return status }) }

// Tried returns every post so far.
func (b *Backend) Tried() []Post {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.tried)
}

// Taken returns the posts of a type that were answered with success.
func (b *Backend) Taken(eventType string) []Post {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.taken), func(p Post) bool { return p.Type != eventType })
}

func (b *Backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	post := b.check(r.Header, body)
	b.mu.Lock()
	if slices.ContainsFunc(b.tried, func(p Post) bool { return p.ID == post.ID && p.Body != post.Body }) {
		b.t.Errorf("%s came with another body: %s", post.ID, body)
	}
	b.tried = append(b.tried, post)
	answer := b.answer
	b.mu.Unlock()

	status := answer(post)
	if status == Hang {
		<-r.Context().Done()
		return
	}
	if status/100 == 2 {
		b.mu.Lock()
		b.taken = append(b.taken, post)
		b.mu.Unlock()
	}
	w.Header().Set("Location", "/elsewhere")
	w.WriteHeader(status)
}

func (b *Backend) check(header http.Header, body []byte) Post {
	post := Post{ID: header.Get(standard.HeaderWebhookID), Body: string(body), Arrived: time.Now()}
	verifier, err := standard.NewWebhook(Secret)
	if err == nil {
		err = verifier.Verify(body, header)
	}
	if err == nil {
		err = json.Unmarshal(body, &post)
	}
	if err != nil {
		b.t.Errorf("%v: %v %s", err, header, body)
	}
	return post
}

// RoundTrip implements http.RoundTripper.
func (b *Backend) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	b.ServeHTTP(reply, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return reply.Result(), nil
}
