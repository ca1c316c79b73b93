package credential

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/go-jose/go-jose/v4"
	"go.uber.org/zap"
)

const (
	fetchPatience = 3 * time.Second
	maxSetBytes   = 256 << 10
	maxKeys       = 32
)

func checkAddress(jwks string) error {
	if u, err := url.Parse(jwks); err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" {
		return errors.New("the JWKS address must be like https://login.example.com/.well-known/jwks.json")
	}
	return nil
}

// address is where an issuer publishes its keys.
type address struct {
	url    string
	client *http.Client
}

// addressOf takes a URL that has passed checkAddress. No other is ever asked: a redirect is a failure.
func addressOf(jwks string, log *zap.Logger) address {
	u, _ := url.Parse(jwks)
	if ip, _ := netip.ParseAddr(u.Hostname()); u.Scheme == "http" && !ip.IsLoopback() && u.Hostname() != "localhost" {
		log.Warn("the JWKS address is not HTTPS, so whoever can alter its answer can sign in as anyone")
	}
	return address{jwks, &http.Client{
		Timeout:       fetchPatience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// fetch returns the public signing keys at the address, or an error if there is none.
func (a address) fetch(ctx context.Context) ([]jose.JSONWebKey, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true // the next is minutes away
	response, err := a.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxSetBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxSetBytes {
		return nil, fmt.Errorf("its answer is over the limit of %d KiB", maxSetBytes>>10)
	}
	return parseKeys(body)
}

// parseKeys passes over the keys that it cannot use, which must not spoil the others.
func parseKeys(body []byte) (keys []jose.JSONWebKey, _ error) {
	var set struct{ Keys []json.RawMessage }
	if err := json.Unmarshal(body, &set); err != nil {
		return nil, fmt.Errorf("its answer is not a key set: %w", err)
	}
	for _, text := range set.Keys {
		var key jose.JSONWebKey
		if json.Unmarshal(text, &key) == nil && key.IsPublic() && (key.Use == "" || key.Use == "sig") {
			keys = append(keys, key)
		}
	}
	switch {
	case len(keys) == 0:
		return nil, errors.New("it lists no public signing key")
	case len(keys) > maxKeys:
		return nil, fmt.Errorf("it lists more than the limit of %d signing keys", maxKeys)
	}
	return keys, nil
}
