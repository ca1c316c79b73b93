package server

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestTheAdminListenerShowsRoomsAndMetrics(t *testing.T) {
	t.Parallel()
	s := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0"})
	white, black := s.match(t, rookToWin)
	must(t, white.Play(bounded(t), "d1e1"))
	if black.Play(bounded(t), "e8e7") == nil {
		t.Fatal("Black played out of turn")
	}
	for path, wanted := range map[string][]string{
		"/rooms":   {white.View().GetTable().GetGame(), `"mode":"online","phase":"move"`},
		"/metrics": {"rollroom_ready 1", "rollroom_refusals_total{reason=", "rollroom_commit_seconds_count", "go_goroutines"},
	} {
		_, body := get(t, s.listeners.admin.Addr().String(), path)
		for _, want := range wanted {
			if !strings.Contains(body, want) {
				t.Errorf("%s lacks %q:\n%s", path, want, body)
			}
		}
		if status, _ := get(t, s.address, path); status != http.StatusNotFound {
			t.Errorf("players get %d for %s", status, path)
		}
	}
}

func TestTLSWithoutAProxy(t *testing.T) {
	t.Parallel()
	issuer := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer issuer.Close()
	key, err := x509.MarshalPKCS8PrivateKey(issuer.TLS.Certificates[0].PrivateKey)
	must(t, err)
	dir := t.TempDir()
	config := Config{DataDir: dir, TLSCertFile: filepath.Join(dir, "cert.pem"), TLSKeyFile: filepath.Join(dir, "key.pem"), Listen: "127.0.0.1:0"}
	if _, err := Listen(t.Context(), config); err == nil || !strings.Contains(err.Error(), "cert.pem") {
		t.Fatalf("a missing certificate gives %v", err)
	}
	must(t, os.WriteFile(config.TLSCertFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}), 0o600))
	must(t, os.WriteFile(config.TLSKeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))

	s := start(t, config)
	socket, response, err := websocket.Dial(bounded(t), s.URL()+"/ws", //nolint:bodyclose // Dial closes it
		&websocket.DialOptions{HTTPClient: issuer.Client(), Subprotocols: []string{"rollroom.v1+json"}})
	must(t, err)
	defer func() { _ = socket.CloseNow() }()
	must(t, socket.Write(bounded(t), websocket.MessageText, []byte(`{"hello":{}}`)))
	if _, frame, err := socket.Read(bounded(t)); !strings.Contains(string(frame), "welcome") {
		t.Fatalf("the first frame is %q (%v)", frame, err)
	}
	for _, header := range []string{"Strict-Transport-Security", "X-Content-Type-Options", "Content-Security-Policy", "Referrer-Policy"} {
		if response.Header.Get(header) == "" {
			t.Errorf("no %s header", header)
		}
	}
}

func TestEachServerInAProcessCountsOnlyItsOwn(t *testing.T) {
	t.Parallel()
	busy := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0"})
	idle := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0"})
	white, black := busy.match(t, rookToWin)
	must(t, white.Play(bounded(t), "d1e1"))
	if black.Play(bounded(t), "e8e7") == nil {
		t.Fatal("Black played out of turn")
	}
	_, counted := get(t, busy.listeners.admin.Addr().String(), "/metrics")
	for _, want := range []string{"\nrollroom_sockets 2\n", "\nrollroom_rooms 1\n"} {
		if !strings.Contains(counted, want) {
			t.Errorf("the busy server lacks %q", want)
		}
	}
	_, counted = get(t, idle.listeners.admin.Addr().String(), "/metrics")
	for line := range strings.Lines(counted) {
		if strings.HasPrefix(line, "rollroom_") && line != "rollroom_ready 1\n" && !strings.HasSuffix(line, " 0\n") {
			t.Errorf("the idle server counts %s", line)
		}
	}
}
