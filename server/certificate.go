package server

import (
	"bytes"
	"crypto/tls"
	"errors"
	"os"
	"sync"

	"go.uber.org/zap"
)

// certificate follows a pair of PEM files. It reads them for each handshake,
// which costs far less than the handshake does, and parses them when they differ.
type certificate struct {
	certFile, keyFile string
	log               *zap.Logger

	mu        sync.Mutex
	cert, key []byte // as last read, usable or not
	current   *tls.Certificate
}

func loadCertificate(certFile, keyFile string, log *zap.Logger) (*certificate, error) {
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	_, err := c.refresh()
	return c, err
}

// get is a tls.Config's GetCertificate. The last good pair stays in use while
// the files are unusable, as they are half-way through a renewal.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if changed, err := c.refresh(); err != nil {
		c.log.Warn("the TLS files have changed but cannot be used, so the earlier certificate stays; check --tls-cert and --tls-key", zap.Error(err))
	} else if changed {
		c.log.Info("serving a renewed TLS certificate", zap.String("file", c.certFile))
	}
	return c.current, nil
}

// refresh reports each state of the files once.
func (c *certificate) refresh() (changed bool, _ error) {
	cert, certErr := os.ReadFile(c.certFile)
	key, keyErr := os.ReadFile(c.keyFile)
	if c.current != nil && bytes.Equal(cert, c.cert) && bytes.Equal(key, c.key) {
		return false, nil
	}
	c.cert, c.key = cert, key
	if err := errors.Join(certErr, keyErr); err != nil {
		return true, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err == nil {
		c.current = &pair
	}
	return true, err
}
