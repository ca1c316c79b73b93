package credential

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"go.uber.org/zap"
	"golang.org/x/time/rate"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	refreshEvery = 5 * time.Minute
	retryEvery   = 15 * time.Second
	// Credentials that no key fits can cause fetchBurst fetches at once, and then one each fetchEvery.
	fetchBurst = 3
	fetchEvery = 5 * time.Second
)

// keyring keeps an issuer's keys current. One goroutine does all its fetching.
type keyring struct {
	fetch  func(context.Context) ([]jose.JSONWebKey, error)
	cache  keyCache
	log    *zap.Logger
	demand *rate.Limiter
	wanted chan struct{} // holds a request for a fetch
	loaded chan struct{} // closed once the cache has been read
	close  func()

	mu      sync.Mutex
	set     keySet
	failing bool          // the last fetch failed
	fetched chan struct{} // closed when the fetch in hand ends; nil if there is none
}

func startKeyring(fetch func(context.Context) ([]jose.JSONWebKey, error), cache keyCache, log *zap.Logger) *keyring {
	r := &keyring{
		fetch: fetch, cache: cache, log: log, demand: rate.NewLimiter(rate.Every(fetchEvery), fetchBurst),
		wanted: make(chan struct{}, 1), loaded: make(chan struct{}), fetched: make(chan struct{}),
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { r.run(ctx) })
	r.close = func() {
		cancel()
		running.Wait()
	}
	return r
}

func (r *keyring) run(ctx context.Context) {
	r.loadCache(ctx)
	for ctx.Err() == nil {
		pause := refreshEvery
		if !r.refresh(ctx) {
			pause = retryEvery
		}
		select {
		case <-r.wanted:
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

func (r *keyring) loadCache(ctx context.Context) {
	defer close(r.loaded)
	set, err := r.cache.load(ctx)
	if err == nil {
		r.set = set
	} else if !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
		r.log.Warn("the stored keys for credentials cannot be read", zap.Error(err))
	}
}

// refresh fetches the keys, and reports whether it could. If not, those in hand stay.
func (r *keyring) refresh(ctx context.Context) bool {
	listed, err := r.fetch(ctx)
	r.mu.Lock()
	if err == nil {
		r.set = r.set.next(listed)
	}
	set, wasFailing, fetched := r.set, r.failing, r.fetched
	r.failing, r.fetched = err != nil, nil
	select {
	case <-r.wanted: // this fetch answers it
	default:
	}
	r.mu.Unlock()
	if fetched != nil {
		defer close(fetched)
	}
	switch {
	case ctx.Err() != nil:
	case err == nil:
		_ = r.cache.save(ctx, set) // the next fetch saves them again
	case !wasFailing:
		r.log.Warn("the JWKS address has failed; any keys from before stay in use", zap.Error(err))
	}
	return err == nil
}

// matching returns the keys that could have signed a credential with that header.
func (r *keyring) matching(ctx context.Context, algorithm, id string) []key {
	select {
	case <-r.loaded:
	case <-ctx.Done():
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.set.matching(algorithm, id)
}

// renew waits for a fetch. If it fails, or none is allowed yet, the error is
// that for a credential which the keys in hand do not fit.
func (r *keyring) renew(ctx context.Context) error {
	outcome := ErrKeyUnheardOf
	if fetched := r.request(); fetched != nil {
		select {
		case <-fetched:
			outcome = nil
		case <-ctx.Done():
			return ErrKeysUnavailable
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failing {
		return ErrKeysUnavailable
	}
	return outcome
}

// request returns the end of the fetch in hand or of a new one, or nil if that would be over the rate.
func (r *keyring) request() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.fetched == nil && r.demand.Allow() {
		r.fetched = make(chan struct{})
		r.wanted <- struct{}{}
	}
	return r.fetched
}
