// Package receipts makes a request that creates something safe to send again.
//
// Nothing is locked, so nothing is left locked by a node that dies. The first
// request with a key stores a random seed, and every one with that key creates
// from that seed, which is to create the same thing. The first answer is then kept.
package receipts

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Life is how long a key is remembered, from the first request that was not refused.
const Life = 24 * time.Hour

// ErrKeyReused refuses a request whose key came first with another body.
var ErrKeyReused = errors.New("this key has been used with another body")

// Book is the receipts in a store.
type Book struct{ store store.Store }

// In returns the receipts in a store.
func In(s store.Store) Book { return Book{s} }

// Request asks for something to be created, and is answered with an Answer.
// Body and Answer must survive being written as JSON.
type Request[Answer any] struct {
	Route string // each has its own keys
	Key   string // with none, every request creates
	Body  any
	// Check refuses a bad request, which then does not use up its key.
	Check func() error
	// Create follows Check. It can run many times with one seed, at once and on any
	// nodes, and must create only once. The seed is a secret. With again, an earlier
	// request has had that seed, perhaps hours ago.
	Create func(seed string, again bool) (Answer, error)
}

// Once carries out a request, or returns the answer that its key has already had.
func (r Request[Answer]) Once(ctx context.Context, b Book) (answer Answer, _ error) {
	if r.Key == "" {
		if err := r.Check(); err != nil {
			return answer, err
		}
		return r.Create(rand.Text(), false)
	}
	body, err := json.Marshal(r.Body)
	if err != nil {
		return answer, err
	}
	digest := sha256.Sum256(body)
	slot := slot{b.store, fmt.Sprintf("receipt/%s/%x", r.Route, sha256.Sum256([]byte(r.Key))), digest[:]}
	receipt, err := slot.read(ctx)
	if err == nil && receipt.GetAnswer() == nil {
		receipt, err = r.carryOut(ctx, slot)
	}
	if err == nil {
		err = json.Unmarshal(receipt.GetAnswer(), &answer)
	}
	return answer, err
}

// carryOut returns a receipt with an answer, which may be another request's.
func (r Request[Answer]) carryOut(ctx context.Context, slot slot) (*stored.Receipt, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	seed := rand.Text()
	opened, err := slot.replace(ctx, nil, &stored.Receipt{Request: slot.request, Seed: seed, ExpiresUnixMs: time.Now().Add(Life).UnixMilli()})
	if err != nil || opened.GetAnswer() != nil {
		return opened, err
	}
	answer, err := r.Create(opened.GetSeed(), opened.GetSeed() != seed)
	if err != nil {
		return nil, err
	}
	answered := proto.CloneOf(opened)
	if answered.Answer, err = json.Marshal(answer); err != nil {
		return nil, err
	}
	return slot.replace(ctx, opened, answered)
}

// slot is where one key's receipt is kept.
type slot struct {
	store   store.Store
	key     string
	request []byte // the digest of the body that asks for it
}

// read returns nil if there is no receipt.
func (s slot) read(ctx context.Context) (*stored.Receipt, error) {
	value, err := s.store.Get(ctx, s.key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	return s.decode(value)
}

func (s slot) decode(value []byte) (*stored.Receipt, error) {
	if value == nil {
		return nil, nil
	}
	receipt := &stored.Receipt{}
	if err := proto.Unmarshal(value, receipt); err != nil {
		return nil, err
	}
	if !bytes.Equal(receipt.GetRequest(), s.request) {
		return nil, ErrKeyReused
	}
	return receipt, nil
}

// replace stores next in place of old or of nothing. It returns the receipt that then stands.
func (s slot) replace(ctx context.Context, old, next *stored.Receipt) (standing *stored.Receipt, _ error) {
	keep := max(time.Until(time.UnixMilli(next.GetExpiresUnixMs())), time.Second)
	err := store.Update(ctx, s.store, s.key, keep, func(value []byte) (_ []byte, err error) {
		if standing, err = s.decode(value); err != nil || standing != nil && !proto.Equal(standing, old) {
			return value, err
		}
		standing = next
		return proto.Marshal(next)
	})
	return standing, err
}
