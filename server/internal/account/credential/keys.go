package credential

import (
	"context"
	"crypto"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/rollroom/rollroom/server/internal/store"
)

// keySetLife is how long the last keys count while no fetch succeeds.
const keySetLife = 7 * 24 * time.Hour

// key is a public key that the issuer lists, or did until lately.
type key struct {
	JWK         jose.JSONWebKey `json:"jwk"`
	WithdrawnAt time.Time       `json:"withdrawnAt,omitzero"`
}

func (k key) withdrawn() bool { return !k.WithdrawnAt.IsZero() }

func (k key) spent() bool { return k.withdrawn() && time.Since(k.WithdrawnAt) >= Grace }

func (k key) is(other jose.JSONWebKey) bool {
	public, ok := k.JWK.Key.(interface{ Equal(crypto.PublicKey) bool })
	return ok && k.JWK.KeyID == other.KeyID && public.Equal(other.Key)
}

// keySet is the keys as of one fetch, the listed ones first. Nobody may change it.
type keySet struct {
	Keys      []key     `json:"keys"`
	FetchedAt time.Time `json:"fetchedAt"`
}

// next returns the set after a fetch. Keys that are no longer listed stay, as withdrawn.
func (s keySet) next(listed []jose.JSONWebKey) keySet {
	next := keySet{FetchedAt: time.Now()}
	for _, jwk := range listed {
		next.Keys = append(next.Keys, key{JWK: jwk})
	}
	for _, old := range s.Keys {
		if !old.withdrawn() {
			old.WithdrawnAt = next.FetchedAt
		}
		if !old.spent() && !slices.ContainsFunc(listed, old.is) && len(next.Keys) < 2*maxKeys {
			next.Keys = append(next.Keys, old)
		}
	}
	return next
}

// matching returns the keys that could have signed a credential with that header.
func (s keySet) matching(algorithm, id string) []key {
	if time.Since(s.FetchedAt) >= keySetLife {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Keys), func(k key) bool {
		return k.spent() || id != "" && k.JWK.KeyID != "" && k.JWK.KeyID != id || k.JWK.Algorithm != "" && k.JWK.Algorithm != algorithm
	})
}

// keyCache keeps an address's last keys in the store, for nodes that start while it is down.
type keyCache struct {
	store store.Store
	url   string
}

func (c keyCache) name() string { return fmt.Sprintf("jwks/%x", sha256.Sum256([]byte(c.url))) }

func (c keyCache) load(ctx context.Context) (set keySet, _ error) {
	value, err := c.store.Get(ctx, c.name())
	if err == nil {
		err = json.Unmarshal(value, &set)
	}
	return set, err
}

func (c keyCache) save(ctx context.Context, set keySet) error {
	return store.Update(ctx, c.store, c.name(), keySetLife, func([]byte) ([]byte, error) { return json.Marshal(set) })
}
