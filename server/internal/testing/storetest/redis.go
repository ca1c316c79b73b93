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
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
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
	return StartRedis(t, Guard{}, settings...).URL
}

// RedisServer is a redis-server process that a test can kill and start again.
type RedisServer struct {
	URL, Address, Port string
	// Client is the test's own way in.
	Client *redis.Client

	t         testing.TB
	dir       string
	arguments []string
	process   *exec.Cmd
}

// StartRedis is like Redis, but behind a guard, and returns the server itself.
func StartRedis(t testing.TB, guard Guard, settings ...string) *RedisServer {
	t.Helper()
	return startRedis(t, guard, settings)
}

// Kill sends SIGKILL, and waits for the process to end.
func (r *RedisServer) Kill() {
	_ = r.process.Process.Kill()
	_ = r.process.Wait()
}

// Signal sends the process a signal, such as one that freezes it.
func (r *RedisServer) Signal(signal os.Signal) {
	r.t.Helper()
	must(r.t, r.process.Process.Signal(signal))
}

// IsPrimary reports whether the server answers, and follows no other.
func (r *RedisServer) IsPrimary() bool {
	return strings.Contains(r.Client.Info(r.t.Context(), "replication").Val(), "role:master")
}

// Revive starts a killed server again, on the same port and files.
func (r *RedisServer) Revive() {
	r.t.Helper()
	if output, ready := r.runUntilReady(); !ready {
		r.t.Fatalf("redis-server did not start again:\n%s", output)
	}
}

// Do runs a command that must succeed.
func (r *RedisServer) Do(command ...any) {
	r.t.Helper()
	must(r.t, r.Client.Do(r.t.Context(), command...).Err())
}

// FreePort returns a loopback port that nothing was listening on.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func startRedis(t testing.TB, guard Guard, settings []string, flags ...string) *RedisServer {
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
		r := &RedisServer{t: t, dir: t.TempDir(), Port: FreePort(t)}
		r.Address = net.JoinHostPort("127.0.0.1", r.Port)
		r.URL = guard.url("", r.Address)
		config := filepath.Join(r.dir, "redis.conf")
		lines := slices.Concat([]string{"bind 127.0.0.1", `save ""`}, guard.settings(r.Port), settings)
		must(t, os.WriteFile(config, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
		r.arguments = append([]string{config}, flags...)

		var ready bool
		if output, ready = r.runUntilReady(); ready {
			r.Client = redis.NewClient(&redis.Options{Addr: r.Address, Password: guard.password, TLSConfig: guard.trust})
			t.Cleanup(func() {
				_ = r.Client.Close()
				r.Kill()
			})
			return r
		}
	}
	t.Fatalf("redis-server did not start:\n%s", output)
	return nil
}

// runUntilReady trusts the server's own log rather than a connection to its
// port, which could be answered by another process.
func (r *RedisServer) runUntilReady() (output string, ready bool) {
	r.t.Helper()
	server := exec.Command("redis-server", r.arguments...)
	log, err := server.StdoutPipe()
	must(r.t, err)
	server.Dir, server.Stderr = r.dir, server.Stdout
	must(r.t, server.Start())
	r.process = server
	defer time.AfterFunc(redisStartLimit, func() { _ = server.Process.Kill() }).Stop()

	for lines := bufio.NewScanner(log); lines.Scan(); {
		line := lines.Text()
		if strings.Contains(line, "Ready to accept connections") || strings.Contains(line, "+monitor") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return output, true
		}
		output += line + "\n"
	}
	r.Kill()
	return output, false
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
