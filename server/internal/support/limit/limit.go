// Package limit holds rates to a limit for each of many keys.
package limit

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxKeys bounds the memory of one Keyed. While that many keys are all in use,
// any other is refused.
const maxKeys = 100_000

// ErrExceeded says that a key has failed too often.
var ErrExceeded = errors.New("over the limit")

// Keyed is a token bucket for each key. A nil Keyed allows everything.
type Keyed struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	buckets map[string]*bucket
	sweptAt time.Time
}

type bucket struct {
	*rate.Limiter
	running int           // attempts whose outcome is not yet known
	ended   chan struct{} // closed when one of them ends; nil while nobody waits
}

// Per allows each key count events in a period, all at once if it likes. With a
// count of 0 there is no limit.
func Per(count int, period time.Duration) *Keyed {
	if count <= 0 {
		return nil
	}
	return &Keyed{every: period / time.Duration(count), burst: count, buckets: map[string]*bucket{}}
}

// Allow counts an event for key, and reports whether it is within the limit.
func (k *Keyed) Allow(key string) bool {
	if k == nil {
		return true
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	b := k.bucketOf(key)
	return b != nil && b.Allow()
}

// Interval returns how long a key that is over the limit must wait for one more event.
func (k *Keyed) Interval() time.Duration {
	if k == nil {
		return 0
	}
	return k.every
}

// Try runs an attempt that counts for key only if it fails, or returns ErrExceeded.
// No more attempts run at once than may still fail: the others wait for their
// outcome, until ctx ends.
func (k *Keyed) Try(ctx context.Context, key string, attempt func() (failed bool)) error {
	if k == nil {
		attempt()
		return nil
	}
	b, err := k.begin(ctx, key)
	if err != nil {
		return err
	}
	var failed bool
	defer func() { k.end(b, failed) }()
	failed = attempt()
	return nil
}

func (k *Keyed) begin(ctx context.Context, key string) (*bucket, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for ctx.Err() == nil {
		b := k.bucketOf(key)
		if b == nil || b.Tokens() < 1 {
			return nil, ErrExceeded
		}
		if b.running < int(b.Tokens()) {
			b.running++
			return b, nil
		}
		if b.ended == nil {
			b.ended = make(chan struct{})
		}
		ended := b.ended
		k.mu.Unlock()
		select {
		case <-ended:
		case <-ctx.Done():
		}
		k.mu.Lock()
	}
	return nil, ctx.Err()
}

func (k *Keyed) end(b *bucket, failed bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	b.running--
	if failed {
		b.Reserve()
	}
	if b.ended != nil {
		close(b.ended)
		b.ended = nil
	}
}

// bucketOf returns nil if there is no room for another key.
func (k *Keyed) bucketOf(key string) *bucket {
	if now := time.Now(); now.Sub(k.sweptAt) >= time.Minute {
		k.sweptAt = now
		maps.DeleteFunc(k.buckets, func(_ string, b *bucket) bool { return b.running == 0 && b.TokensAt(now) >= float64(k.burst) })
	}
	if k.buckets[key] == nil && len(k.buckets) < maxKeys {
		k.buckets[key] = &bucket{Limiter: rate.NewLimiter(rate.Every(k.every), k.burst)}
	}
	return k.buckets[key]
}
