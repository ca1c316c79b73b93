// Package storetest holds the contract that every store must meet, and the
// means to test against a real Redis or a store that fails.
package storetest

import (
	"bufio"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	redisStartLimit = 20 * time.Second

	// redisStartAttempts allows for another process taking the chosen port first.
	redisStartAttempts = 3
)

// Redis starts an empty redis-server on a loopback port, stops it when the test
// ends, and returns its URL. Each setting is a line of redis.conf.
//
// Without redis-server on PATH the test is skipped, or fails if CI is set.
func Redis(t testing.TB, settings ...string) (url string) {
	t.Helper()
	return "redis://" + startRedis(t, settings)
}

// Sentinel is like Redis, but starts the server as a Sentinel.
func Sentinel(t testing.TB, settings ...string) (url string) {
	t.Helper()
	return "redis+sentinel://" + startRedis(t, settings, "--sentinel")
}

// FreePort returns a loopback port that nothing was listening on.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func startRedis(t testing.TB, settings []string, flags ...string) (address string) {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		const need = "this test needs redis-server on PATH (apt-get install redis-server, or brew install redis)"
		if os.Getenv("CI") != "" {
			t.Fatal(need)
		}
		t.Skip(need)
	}
	var output string
	for range redisStartAttempts {
		dir, port := t.TempDir(), FreePort(t)
		config := filepath.Join(dir, "redis.conf")
		lines := append([]string{"bind 127.0.0.1", "port " + port, `save ""`}, settings...)
		must(t, os.WriteFile(config, []byte(strings.Join(lines, "\n")+"\n"), 0o600))

		server := exec.Command("redis-server", append([]string{config}, flags...)...)
		server.Dir = dir
		var ready bool
		if output, ready = runUntilReady(t, server); ready {
			return net.JoinHostPort("127.0.0.1", port)
		}
	}
	t.Fatalf("redis-server did not start:\n%s", output)
	return ""
}

// runUntilReady trusts the server's own log rather than a connection to its
// port, which could be answered by another process.
func runUntilReady(t testing.TB, server *exec.Cmd) (output string, ready bool) {
	t.Helper()
	log, err := server.StdoutPipe()
	must(t, err)
	server.Stderr = server.Stdout
	must(t, server.Start())
	kill := func() { _ = server.Process.Kill() }
	t.Cleanup(func() {
		kill()
		_ = server.Wait()
	})
	defer time.AfterFunc(redisStartLimit, kill).Stop()

	for lines := bufio.NewScanner(log); lines.Scan(); {
		line := lines.Text()
		if strings.Contains(line, "Ready to accept connections") || strings.Contains(line, "+monitor") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return output, true
		}
		output += line + "\n"
	}
	return output, false
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
