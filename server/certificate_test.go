package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
)

// issue returns a self-signed certificate for loopback, and its key.
func issue(t *testing.T, serial int64) (cert, key []byte) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(serial), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, err = x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err = x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
}

func TestARenewedCertificateIsServedWithoutARestart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	core, logs := observer.New(zap.WarnLevel)
	config := Config{DataDir: dir, TLSCertFile: filepath.Join(dir, "cert.pem"), TLSKeyFile: filepath.Join(dir, "key.pem"), Log: zap.New(core)}
	oldCert, oldKey := issue(t, 1)
	newCert, newKey := issue(t, 2)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(oldCert)
	roots.AppendCertsFromPEM(newCert)
	must(t, os.WriteFile(config.TLSCertFile, oldCert, 0o600))
	must(t, os.WriteFile(config.TLSKeyFile, oldKey, 0o600))
	s := start(t, config)

	want := func(when string, serial int64, warnings int) {
		t.Helper()
		for range 2 {
			conn, err := tls.Dial("tcp", s.address, &tls.Config{RootCAs: roots})
			must(t, err)
			conn.Close()
			got, warned := conn.ConnectionState().PeerCertificates[0].SerialNumber.Int64(), logs.FilterMessageSnippet("--tls-cert").Len()
			if got != serial || warned != warnings {
				t.Fatalf("%s: certificate %d after %d warnings, want %d after %d", when, got, warned, serial, warnings)
			}
		}
	}
	want("at first", 1, 0)
	must(t, os.WriteFile(config.TLSCertFile, newCert, 0o600))
	want("with the old key", 1, 1)
	must(t, os.Remove(config.TLSKeyFile))
	want("with no key", 1, 2)
	must(t, os.WriteFile(config.TLSKeyFile, newKey, 0o600))
	want("once renewed", 2, 2)
}
