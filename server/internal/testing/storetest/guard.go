package storetest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Guard is a password, and TLS under a private CA. The zero value is neither.
type Guard struct {
	// CAFile holds the CA's certificate in PEM.
	CAFile string

	password, certFile, keyFile string
	trust                       *tls.Config
}

// NewGuard makes a CA, and has it sign a certificate for 127.0.0.1.
func NewGuard(t testing.TB) Guard {
	t.Helper()
	dir := t.TempDir()
	save := func(name, kind string, der []byte) string {
		path := filepath.Join(dir, name)
		must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	ca, caKey := issue(t, &x509.Certificate{
		Subject: pkix.Name{CommonName: "test CA"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil, nil)
	leaf, key := issue(t, &x509.Certificate{
		Subject: pkix.Name{CommonName: "redis"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}, ca, caKey)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	roots := x509.NewCertPool()
	roots.AddCert(ca)
	return Guard{
		CAFile: save("ca.pem", "CERTIFICATE", ca.Raw), certFile: save("cert.pem", "CERTIFICATE", leaf.Raw),
		keyFile: save("key.pem", "PRIVATE KEY", keyDER), password: rand.Text(), trust: &tls.Config{RootCAs: roots},
	}
}

// issue makes a certificate and its key. With no issuer it signs itself.
func issue(t testing.TB, template, issuer *x509.Certificate, issuerKey *ecdsa.PrivateKey) (*x509.Certificate, *ecdsa.PrivateKey) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	if issuer == nil {
		issuer, issuerKey = template, key
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), issuerKey)
	must(t, err)
	certificate, err := x509.ParseCertificate(der)
	must(t, err)
	return certificate, key
}

// Password is empty for the zero Guard.
func (g Guard) Password() string { return g.password }

// settings closes the plain port, so that nothing can get round TLS.
func (g Guard) settings(port string) []string {
	if g.trust == nil {
		return []string{"port " + port}
	}
	return []string{
		"port 0", "tls-port " + port, "tls-auth-clients no", "tls-replication yes", "tls-cluster yes",
		`tls-cert-file "` + g.certFile + `"`, `tls-key-file "` + g.keyFile + `"`, `tls-ca-cert-file "` + g.CAFile + `"`,
		"requirepass " + g.password, "masterauth " + g.password,
	}
}

func (g Guard) url(kind, address string) string {
	if g.trust == nil {
		return "redis" + kind + "://" + address
	}
	return "rediss" + kind + "://:" + g.password + "@" + address
}
