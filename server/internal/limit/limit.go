// Package limit holds rates to a limit for each of many keys.
package limit

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxKeys bounds the memory of one Keyed. While that many keys are all in use,
// any other is refused.
const maxKeys = 100_000

// Keyed is a token bucket for each key. A nil Keyed allows everything.
type Keyed struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweptAt time.Time
}

// Per allows each key count events in a period, all at once if it likes. With a
// count of 0 there is no limit.
func Per(count int, period time.Duration) *Keyed {
	if count <= 0 {
		return nil
	}
	return &Keyed{every: period / time.Duration(count), burst: count, buckets: map[string]*rate.Limiter{}}
}

// Allow counts an event for key, and reports whether it is within the limit.
func (k *Keyed) Allow(key string) bool {
	if k == nil {
		return true
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	now := time.Now()
	if now.Sub(k.sweptAt) >= time.Minute {
		k.sweptAt = now
		maps.DeleteFunc(k.buckets, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(k.burst) })
	}
	bucket, ok := k.buckets[key]
	if !ok {
		if len(k.buckets) >= maxKeys {
			return false
		}
		bucket = rate.NewLimiter(rate.Every(k.every), k.burst)
		k.buckets[key] = bucket
	}
	return bucket.AllowN(now, 1)
}
