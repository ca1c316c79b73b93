package credential

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const secret = "a secret of thirty-two bytes, or more"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// signer is one of an issuer's keys.
type signer struct {
	id     string
	method jwt.SigningMethod
	key    any
}

func edSigner(id string) signer {
	_, key, _ := ed25519.GenerateKey(nil)
	return signer{id, jwt.SigningMethodEdDSA, key}
}

func (s signer) public() jose.JSONWebKey {
	return jose.JSONWebKey{KeyID: s.id, Key: s.key.(crypto.Signer).Public()}
}

// sign makes a good credential, but for the changes. A nil value takes its claim out.
func (s signer) sign(changes jwt.MapClaims) string {
	said := jwt.MapClaims{"sub": "ann", "iss": "us", "aud": []string{"shop", "chess"}, "exp": in(30 * day)}
	maps.Copy(said, changes)
	maps.DeleteFunc(said, func(_ string, value any) bool { return value == nil })
	token := jwt.NewWithClaims(s.method, said)
	if s.id != "" {
		token.Header["kid"] = s.id
	}
	return must(token.SignedString(s.key))
}

const day = 24 * time.Hour

func in(d time.Duration) int64 { return time.Now().Add(d).Unix() }

func expect(t *testing.T, what string, c *Checker, credential string, want, wantLapse error) {
	t.Helper()
	account, err := c.Check(t.Context(), credential)
	if !errors.Is(err, want) || !errors.Is(account.Lapse, wantLapse) || err == nil && account.Subject != "ann" {
		t.Errorf("%s: got %+v and %v, want the lapse %v and %v", what, account, err, wantLapse, want)
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func publish(keys ...any) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]any{"keys": keys})
	}
}

func start(t *testing.T, options Options) *Checker {
	c := Start(options, &storetest.Memory{}, zap.NewNop())
	t.Cleanup(c.Close)
	return c
}

func TestEachFaultOfACredentialIsNamed(t *testing.T) {
	shared, ed := signer{"", jwt.SigningMethodHS256, []byte(secret)}, edSigner("ed")
	c := start(t, Options{Secret: secret, JWKS: serve(t, publish(ed.public())), Issuer: "us", Audience: "chess"})
	for name, test := range map[string]struct {
		changes    jwt.MapClaims
		err, lapse error
	}{
		"good":              {},
		"a name of no text": {changes: jwt.MapClaims{"name": 7}},
		"a fast clock":      {changes: jwt.MapClaims{"nbf": in(clockSkew / 2)}},
		"just expired":      {changes: jwt.MapClaims{"exp": in(-time.Second)}, lapse: ErrExpired},
		"long expired":      {changes: jwt.MapClaims{"exp": in(-Grace - time.Second)}, err: ErrExpired},
		"early":             {changes: jwt.MapClaims{"nbf": in(time.Hour)}, err: ErrEarly},
		"far too early":     {changes: jwt.MapClaims{"nbf": in(day)}, err: ErrEarly},
		"no expiry":         {changes: jwt.MapClaims{"exp": nil}, err: ErrMalformed},
		"no subject":        {changes: jwt.MapClaims{"sub": nil}, err: ErrMalformed},
		"a number's":        {changes: jwt.MapClaims{"sub": 7}, err: ErrMalformed},
		"another issuer":    {changes: jwt.MapClaims{"iss": "them"}, err: ErrWrongIssuer},
		"another audience":  {changes: jwt.MapClaims{"aud": "shop"}, err: ErrWrongAudience},
		"no issuer":         {changes: jwt.MapClaims{"iss": nil}, err: ErrUnaddressed},
		"no audience":       {changes: jwt.MapClaims{"aud": nil}, err: ErrUnaddressed},
	} {
		expect(t, name, c, shared.sign(test.changes), test.err, test.lapse)
		expect(t, name+", by a public key", c, ed.sign(test.changes), test.err, test.lapse)
	}
	expect(t, "no JWT", c, "a.b", ErrMalformed, nil)
	expect(t, "none", c, signer{"", jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType}.sign(nil), ErrUnsigned, nil)
	expect(t, "another secret", c, signer{"", jwt.SigningMethodHS256, []byte("guess")}.sign(nil), ErrWrongSignature, nil)
	expect(t, "another key", c, edSigner("ed").sign(nil), ErrWrongSignature, nil)
	expect(t, "HS512", c, signer{"", jwt.SigningMethodHS512, []byte(secret)}.sign(nil), ErrWrongAlgorithm, nil)
	expect(t, "a key, for a secret", start(t, Options{Secret: secret}), ed.sign(nil), ErrWrongAlgorithm, nil)
	expect(t, "no accounts", start(t, Options{}), shared.sign(nil), ErrNoAccounts, nil)
}

func TestEachKindOfKeyWorksAndNoneIsASecret(t *testing.T) {
	rs := signer{"rs", jwt.SigningMethodRS256, must(rsa.GenerateKey(rand.Reader, 2048))}
	es := signer{"es", jwt.SigningMethodES256, must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))}
	forEncrypting, pinned := edSigner("enc"), rs.public()
	encrypting := forEncrypting.public()
	encrypting.Use, pinned.Algorithm = "enc", "RS256"
	unknown, shared := map[string]string{"kty": "new"}, jose.JSONWebKey{KeyID: "oct", Key: []byte(secret)}
	c := start(t, Options{JWKS: serve(t, publish(unknown, shared, encrypting, pinned, es.public()))})

	expect(t, "RSA", c, rs.sign(nil), nil, nil)
	expect(t, "ECDSA", c, es.sign(nil), nil, nil)
	expect(t, "no key's id", c, signer{"", es.method, es.key}.sign(nil), nil, nil)
	expect(t, "not the key's algorithm", c, signer{"rs", jwt.SigningMethodPS256, rs.key}.sign(nil), ErrWrongSignature, nil)
	expect(t, "not a signing key", c, forEncrypting.sign(nil), ErrWrongSignature, nil)
	expect(t, "a listed secret", c, signer{"oct", jwt.SigningMethodHS256, []byte(secret)}.sign(nil), ErrWrongAlgorithm, nil)
	confused := signer{"rs", jwt.SigningMethodHS256, must(x509.MarshalPKIXPublicKey(pinned.Key))}
	expect(t, "a public key as the secret", c, confused.sign(nil), ErrWrongAlgorithm, nil)
}

func TestABadAnswerGivesNoKeys(t *testing.T) {
	key := edSigner("a").public()
	elsewhere := serve(t, publish(key))
	many := make([]any, maxKeys+1)
	for i := range many {
		many[i] = key
	}
	for want, handler := range map[string]http.HandlerFunc{
		"status 404":     http.NotFound,
		"status 302":     http.RedirectHandler(elsewhere, http.StatusFound).ServeHTTP,
		"not a key set":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
		"no public":      publish(),
		"256 KiB":        publish(key, strings.Repeat("x", maxSetBytes)),
		"32 signing key": publish(many...),
		"Timeout":        func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		at := addressOf(serve(t, handler), zap.NewNop())
		if want == "Timeout" {
			at.client.Timeout = time.Millisecond
		}
		if _, err := at.fetch(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// issuer stands in for a JWKS address under the fake clock. With no keys it hangs until a fetch gives up.
type issuer struct {
	keys    atomic.Pointer[[]jose.JSONWebKey]
	fetches atomic.Int32
}

func (i *issuer) list(keys ...jose.JSONWebKey) { i.keys.Store(&keys) }

func (i *issuer) fetch(ctx context.Context) ([]jose.JSONWebKey, error) {
	i.fetches.Add(1)
	if keys := *i.keys.Load(); len(keys) > 0 {
		return keys, nil
	}
	ctx, cancel := context.WithTimeout(ctx, fetchPatience)
	defer cancel()
	<-ctx.Done()
	return nil, ctx.Err()
}

func (i *issuer) checker(t *testing.T, s store.Store) *Checker {
	c := Start(Options{}, s, zap.NewNop())
	c.keys = startKeyring(i.fetch, keyCache{s, "url"}, zap.NewNop())
	t.Cleanup(c.Close)
	synctest.Wait()
	return c
}

func TestKeysRotate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var i issuer
		first, second, sameID := edSigner("1"), edSigner("2"), edSigner("2")
		i.list(first.public())
		c := i.checker(t, &storetest.Memory{})
		i.list(second.public())
		expect(t, "the new key", c, second.sign(nil), nil, nil)
		expect(t, "the withdrawn key", c, first.sign(nil), nil, ErrWrongSignature)
		i.list(sameID.public())
		expect(t, "a new key with the old id", c, sameID.sign(nil), nil, nil)

		i.list(first.public())
		time.Sleep(refreshEvery + time.Second)
		expect(t, "a key withdrawn while all was quiet", c, sameID.sign(nil), nil, ErrWrongSignature)
		time.Sleep(Grace)
		expect(t, "after the grace", c, sameID.sign(nil), ErrWrongSignature, nil)
		expect(t, "a key that is listed again", c, first.sign(nil), nil, nil)
	})
}

func TestKnownKeysWorkAtOnceWhileTheAddressHangsEvenAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var i issuer
		key, shared := edSigner("1"), &storetest.Memory{}
		i.list()
		c := i.checker(t, shared)
		expect(t, "before any fetch", c, key.sign(nil), ErrKeysUnavailable, nil)
		i.list(key.public())
		expect(t, "once it answers", c, key.sign(nil), nil, nil)

		i.list()
		time.Sleep(day)
		for _, c := range []*Checker{c, i.checker(t, shared)} {
			asked := time.Now()
			expect(t, "a known key", c, key.sign(nil), nil, nil)
			if waited := time.Since(asked); waited > 0 {
				t.Errorf("it waited %v", waited)
			}
			expect(t, "an unknown key", c, edSigner("2").sign(nil), ErrKeysUnavailable, nil)
			expect(t, "a forgery", c, edSigner("1").sign(nil), ErrWrongSignature, nil)
		}
		time.Sleep(keySetLife)
		expect(t, "a week on", c, key.sign(nil), ErrKeysUnavailable, nil)
	})
}

func TestUnknownKeysCauseFewFetches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var i issuer
		i.list(edSigner("1").public())
		c, stranger := i.checker(t, &storetest.Memory{}), edSigner("2")
		for range 100 {
			expect(t, "a stranger", c, stranger.sign(nil), ErrWrongSignature, nil)
		}
		if got := i.fetches.Load(); got != 1+fetchBurst {
			t.Errorf("%d fetches", got)
		}
		i.list(stranger.public())
		expect(t, "too soon", c, stranger.sign(nil), ErrKeyUnheardOf, nil)
		time.Sleep(fetchEvery)
		expect(t, "in time", c, stranger.sign(nil), nil, nil)
	})
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for _, options := range []Options{{Issuer: "us"}, {Audience: "chess"}, {JWKS: "keys.json"}, {JWKS: "file:///keys.json"}} {
		if options.Check() == nil {
			t.Errorf("%+v passed", options)
		}
	}
}
