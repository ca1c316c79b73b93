package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/rollroom/rollroom/server/internal/tools/load"
)

// nodeOverTLS starts a node on Redis with a certificate for loopback, which the generator then trusts.
func (b *bench) nodeOverTLS() *process {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	certificate := certified.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	b.must(err)
	both := filepath.Join(b.tempDir(), "loopback.pem")
	b.must(os.WriteFile(both, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))

	usual := http.DefaultClient
	http.DefaultClient = certified.Client()
	b.cleanups = append(b.cleanups, func() { http.DefaultClient = usual })
	node := b.node("--redis", b.redis(), "--tls-cert", both, "--tls-key", both)
	node.secure = true
	return node
}

// tls sends the cursor's traffic without TLS, and with it.
func (b *bench) tls() {
	const rooms, sockets = 1000, 4000
	for _, kind := range []struct {
		label string
		start func(*bench) *process
	}{{"plain", (*bench).nodeOnRedis}, {"TLS", (*bench).nodeOverTLS}} {
		b.must(b.scoped(func(b *bench) {
			node := kind.start(b)
			var games []load.Room
			b.grows(kind.label+", a socket", node, sockets, func() { games = open(b, rooms, arrowsOnly(node, 2).Start) })
			b.drive(node, games, time.Second/2, runTime).print(kind.label)
		}))
	}
}
