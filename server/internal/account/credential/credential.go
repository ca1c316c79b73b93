// Package credential checks the JWTs with which an operator's own sign-in names a player.
package credential

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	// Grace is how long a credential that has lapsed can still take its player back to a game.
	Grace = 2 * time.Hour
	// clockSkew is how far the issuer's clock may be ahead of ours.
	clockSkew = time.Minute
	// soundSecretBytes is the size of HS256's hash. A shorter secret can be guessed from one credential.
	soundSecretBytes = 32
)

// Why a credential is refused. Each fits in a close frame.
var (
	ErrNoAccounts     = errors.New("this server has no accounts; connect without a credential")
	ErrMalformed      = errors.New("the credential is not a JWT with sub and exp")
	ErrUnsigned       = errors.New("the credential is not signed")
	ErrWrongAlgorithm = errors.New("this server has no key for the credential's algorithm")
	ErrWrongSignature = errors.New("none of this server's keys signed the credential")
	ErrWrongIssuer    = errors.New("the credential is from another issuer")
	ErrWrongAudience  = errors.New("the credential is for another audience")
	ErrUnaddressed    = errors.New("the credential does not name its issuer or its audience")
	ErrEarly          = errors.New("the credential is not valid yet")
	ErrExpired        = errors.New("the credential has expired")

	// ErrKeysUnavailable means that the same credential may pass later.
	ErrKeysUnavailable = errors.New("the sign-in service's keys cannot be fetched just now")
	// ErrKeyUnheardOf is an ErrWrongSignature from keys that are a few seconds old, and may not be fetched again yet.
	ErrKeyUnheardOf = fmt.Errorf("%w", ErrWrongSignature)
)

// Options say whose credentials count. With neither Secret nor JWKS, nobody's do.
type Options struct {
	Secret string // for HS256
	JWKS   string // the URL of the public keys for every other algorithm
	// Issuer and Audience are checked unless they are empty.
	Issuer, Audience string
}

// Check returns what is wrong with the options, if anything.
func (o Options) Check() error {
	if o.Secret == "" && o.JWKS == "" && o.Issuer+o.Audience != "" {
		return errors.New("an issuer or an audience of credentials needs a secret or a JWKS address to check them with")
	}
	if o.JWKS != "" {
		return checkAddress(o.JWKS)
	}
	return nil
}

// Account is whom a credential names.
type Account struct {
	Subject string
	Name    string // as the issuer wrote it; may be empty
	// Lapse is nil if the credential is good. Otherwise it expired, or its key was
	// withdrawn, less than Grace ago, and Lapse says which.
	Lapse error
}

// Checker is safe for concurrent use.
type Checker struct {
	secret []byte
	keys   *keyring // nil without a JWKS address
	parser *jwt.Parser
}

// Start returns a checker that must be closed. It does not wait for the JWKS
// address. The store keeps the last keys, for a start while that is down.
func Start(options Options, s store.Store, log *zap.Logger) *Checker {
	rules := []jwt.ParserOption{jwt.WithExpirationRequired(), jwt.WithLeeway(Grace), jwt.WithIssuer(options.Issuer)}
	if options.Audience != "" {
		rules = append(rules, jwt.WithAudience(options.Audience))
	}
	c := &Checker{secret: []byte(options.Secret), parser: jwt.NewParser(rules...)}
	if size := len(c.secret); size > 0 && size < soundSecretBytes {
		log.Warn("the secret for credentials is short enough to be guessed", zap.Int("bytes", size), zap.Int("advised", soundSecretBytes))
	}
	if options.JWKS != "" {
		c.keys = startKeyring(addressOf(options.JWKS, log).fetch, keyCache{s, options.JWKS}, log)
	}
	return c
}

// Close stops the fetching of keys.
func (c *Checker) Close() {
	if c.keys != nil {
		c.keys.close()
	}
}

// claims are all that is read of a credential.
type claims struct {
	jwt.RegisteredClaims
	Name any `json:"name"` // one that is not text is ignored
}

// Check returns the account that a credential names, or one of this package's errors.
// It waits for the JWKS address only if no key that it has fits.
func (c *Checker) Check(ctx context.Context, credential string) (Account, error) {
	if len(c.secret) == 0 && c.keys == nil {
		return Account{}, ErrNoAccounts
	}
	unverified, _, err := c.parser.ParseUnverified(credential, &claims{})
	if errors.Is(err, jwt.ErrTokenMalformed) {
		return Account{}, ErrMalformed
	}
	algorithm, _ := unverified.Header["alg"].(string)
	keyID, _ := unverified.Header["kid"].(string)
	switch {
	case algorithm == "" || algorithm == jwt.SigningMethodNone.Alg():
		return Account{}, ErrUnsigned
	case unverified.Header["crit"] != nil: // it demands an extension, and we know none
		return Account{}, ErrMalformed
	case algorithm == jwt.SigningMethodHS256.Alg() && len(c.secret) > 0:
		return c.verify(credential, c.secret)
	case slices.Contains(publicAlgorithms, algorithm) && c.keys != nil:
		return c.checkPublic(ctx, credential, algorithm, keyID)
	default:
		return Account{}, ErrWrongAlgorithm
	}
}

// publicAlgorithms has no HMAC, for which anyone could use a public key as the secret.
var publicAlgorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

func (c *Checker) checkPublic(ctx context.Context, credential, algorithm, keyID string) (Account, error) {
	account, err := c.verifyWithAny(credential, c.keys.matching(ctx, algorithm, keyID))
	if !errors.Is(err, ErrWrongSignature) {
		return account, err
	}
	notRenewed := c.keys.renew(ctx)
	keys := c.keys.matching(ctx, algorithm, keyID)
	account, err = c.verifyWithAny(credential, keys)
	if errors.Is(err, ErrWrongSignature) && notRenewed != nil && (len(keys) == 0 || keyID == "") {
		return account, notRenewed
	}
	return account, err
}

func (c *Checker) verifyWithAny(credential string, keys []key) (Account, error) {
	for _, key := range keys {
		account, err := c.verify(credential, key.JWK.Key)
		if err == nil && key.withdrawn() {
			account.Lapse = ErrWrongSignature
		}
		if !errors.Is(err, ErrWrongSignature) {
			return account, err
		}
	}
	return Account{}, ErrWrongSignature
}

// verify checks the signature first, so a forger learns nothing of what the claims should be.
func (c *Checker) verify(credential string, key any) (Account, error) {
	var said claims
	_, err := c.parser.ParseWithClaims(credential, &said, func(*jwt.Token) (any, error) { return key, nil })
	switch {
	case err != nil && !errors.Is(err, jwt.ErrTokenInvalidClaims):
		return Account{}, ErrWrongSignature
	case said.Subject == "" || said.ExpiresAt == nil:
		return Account{}, ErrMalformed
	case errors.Is(err, jwt.ErrTokenInvalidIssuer):
		return Account{}, ErrWrongIssuer
	case errors.Is(err, jwt.ErrTokenInvalidAudience):
		return Account{}, ErrWrongAudience
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing):
		return Account{}, ErrUnaddressed
	case said.NotBefore != nil && time.Until(said.NotBefore.Time) > clockSkew:
		return Account{}, ErrEarly
	case err != nil:
		return Account{}, ErrExpired
	}
	account := Account{Subject: said.Subject}
	account.Name, _ = said.Name.(string)
	if !time.Now().Before(said.ExpiresAt.Time) {
		account.Lapse = ErrExpired
	}
	return account, nil
}
