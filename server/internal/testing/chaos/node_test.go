//go:build linux

package chaos

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// patience ends a wait that would otherwise hang.
const patience = time.Minute

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "rollroom-chaos")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	program = filepath.Join(dir, "rollroom")
	m.Run()
}

var build = sync.OnceValue(func() error {
	if output, err := exec.Command("go", "build", "-o", program, "../../../cmd/rollroom").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	// Listing the server's folders tells go test that a cached result depends on them.
	return filepath.WalkDir("../../..", func(string, fs.DirEntry, error) error { return nil })
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// node is a place for one `rollroom serve` after another, each on a new port.
type node struct {
	t        *testing.T
	redisURL string
	caFile   string
	program  string // to run in place of this source's
	process  *exec.Cmd
	logged   chan struct{} // closed once the process has ended its log
	id       string
	address  atomic.Pointer[string] // nil while there is no process
}

// command returns a server that dies with the tests, and takes no settings from their environment.
func (n *node) command(ctx context.Context) *exec.Cmd {
	must(n.t, build())
	command := exec.CommandContext(ctx, cmp.Or(n.program, program), "serve", "--listen=127.0.0.1:0", "--limits=off", "--log-format=json", "--redis="+n.redisURL)
	command.Env = []string{"SSL_CERT_FILE=" + n.caFile, "SSL_CERT_DIR=" + os.DevNull, "ROLLROOM_API_KEY=" + apiKey, "ROLLROOM_WHEN_STRAINED=admit"}
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return command
}

// start returns once the node is ready.
func (n *node) start(log *journal) {
	n.t.Helper()
	process := n.command(n.t.Context())
	output, err := process.StderrPipe()
	must(n.t, err)
	must(n.t, process.Start())
	logged := make(chan struct{})
	n.process, n.logged = process, logged

	type entry struct{ Msg, Address, Node string }
	serving := make(chan entry, 1)
	go func() {
		defer close(logged)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			log.add(lines.Text())
			if e := (entry{}); json.Unmarshal(lines.Bytes(), &e) == nil && e.Msg == "serving" {
				serving <- e
			}
		}
	}()
	select {
	case e := <-serving:
		n.id = e.Node
		n.address.Store(&e.Address)
	case <-logged:
		n.t.Fatal("a node ended as it started")
	case <-time.After(patience):
		n.t.Fatal("a node did not start")
	}
	n.awaitReadiness("ready")
}

func (n *node) signal(signal syscall.Signal) {
	n.t.Helper()
	must(n.t, n.process.Process.Signal(signal))
}

// wait returns how the process ended.
func (n *node) wait() error {
	defer time.AfterFunc(patience, func() { _ = n.process.Process.Kill() }).Stop()
	<-n.logged
	n.address.Store(nil)
	return n.process.Wait()
}

func (n *node) dial(ctx context.Context) (net.Conn, error) {
	address := n.address.Load()
	if address == nil {
		return nil, errors.New("the node is down")
	}
	return new(net.Dialer).DialContext(ctx, "tcp", *address)
}

// awaitReadiness waits for /readyz to say this, with the status that goes with it.
func (n *node) awaitReadiness(want string) {
	n.t.Helper()
	web := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	storetest.Eventually(n.t, "/readyz says "+want, func() bool {
		response, err := web.Get("http://" + *n.address.Load() + "/readyz")
		must(n.t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		must(n.t, err)
		return strings.HasPrefix(string(body), want) && (response.StatusCode == http.StatusOK) == (want == "ready")
	})
}

// journal is the log of all the nodes.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) add(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, line)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.Join(j.lines, "\n")
}

// close fails the test if a node has panicked, and explains any failure.
func (j *journal) close(t *testing.T) {
	j.mu.Lock()
	defer j.mu.Unlock()
	all := strings.Join(j.lines, "\n")
	if strings.Contains(all, "panic") {
		t.Error("a node has panicked")
	}
	must(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "nodes.log"), []byte(all), 0o600))
	if t.Failed() {
		t.Logf("the end of the nodes' log; -artifacts keeps it all:\n%s", strings.Join(j.lines[max(len(j.lines)-30, 0):], "\n"))
	}
}
