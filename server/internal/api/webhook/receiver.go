package webhook

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	postPatience = 15 * time.Second
	// maxReplyBytes is read of a reply's headers, and again of its body.
	maxReplyBytes  = 64 << 10
	minSecretBytes = 24
)

// These quote neither setting, since a URL can hold a secret too.
var (
	errURL    = errors.New("the webhook must be a URL like https://backend.example.com/hooks")
	errNoURL  = errors.New("a webhook secret is set, but no webhook")
	errSecret = errors.New(`a webhook needs a secret that is whsec_ and then base64; make one with: echo "whsec_$(openssl rand -base64 32)"`)
)

// Receiver is the operator's endpoint.
type Receiver struct {
	url        *url.URL
	signer     *standard.Webhook
	weakSecret bool
	client     *http.Client
}

// NewReceiver checks the operator's settings, and returns nil if both are empty.
// A nil transport is the network.
func NewReceiver(address, secret string, transport http.RoundTripper) (*Receiver, error) {
	if address == "" && secret == "" {
		return nil, nil
	} else if address == "" {
		return nil, errNoURL
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, errURL
	}
	encoded, prefixed := strings.CutPrefix(secret, "whsec_")
	key, err := base64.StdEncoding.DecodeString(encoded)
	if !prefixed || err != nil {
		return nil, errSecret
	}
	signer, err := standard.NewWebhookRaw(key)
	if err != nil {
		return nil, errSecret
	}
	if transport == nil {
		transport = &http.Transport{
			Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, TLSHandshakeTimeout: postPatience,
			MaxIdleConnsPerHost: postsAtOnce, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: maxReplyBytes,
		}
	}
	return &Receiver{url: u, signer: signer, weakSecret: len(key) < minSecretBytes, client: &http.Client{
		Transport:     transport,
		Timeout:       postPatience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// post makes one attempt, signed as of now. Its error names no more of the URL than the host.
func (r *Receiver) post(ctx context.Context, id string, body []byte) error {
	now := time.Now()
	signature, err := r.signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url.String(), bytes.NewReader(body))
	if err != nil {
		return errURL
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Rollroom")
	request.Header.Set(standard.HeaderWebhookID, id)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	reply, err := r.client.Do(request)
	if err != nil {
		return errors.Unwrap(err) // always a *url.Error, which quotes the URL
	}
	defer reply.Body.Close()
	_, _ = io.CopyN(io.Discard, reply.Body, maxReplyBytes) // lets the connection be used again
	if reply.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d", reply.StatusCode)
	}
	return nil
}
