package main

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// ranApart runs the test in a process of its own, and reports false in that process.
func ranApart(t *testing.T) bool {
	const mark = "TEST_RUNS_APART"
	if os.Getenv(mark) != "" {
		return false
	}
	t.Parallel()
	test := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=5m")
	test.Env = append(os.Environ(), mark+"=1")
	if output, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
	return true
}

// refuseWrites makes every write to a file fail, in the whole process.
func refuseWrites(t *testing.T) (allow func()) {
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: usual.Max}))
	return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
}

func awaitReadiness(t *testing.T, socketURL string, status int) {
	url := "http" + strings.TrimSuffix(strings.TrimPrefix(socketURL, "ws"), "ws") + "readyz"
	storetest.Eventually(t, "/readyz says "+http.StatusText(status), func() bool {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		must(t, err)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		return response.StatusCode == status
	})
}

func TestAServerIsUnreadyWhileItsFileCannotBeWritten(t *testing.T) {
	if ranApart(t) {
		return
	}
	url, _ := listenOn(t, storeFlags{Data: t.TempDir()})
	device, err := client.Dial(t.Context(), client.Options{URLs: []string{url}, Patience: time.Nanosecond}) // it repeats no refused move
	must(t, err)
	defer device.Close()
	game := startGame(t, device)

	allowWrites := refuseWrites(t)
	if device.Play(t.Context(), "d5d6") == nil {
		t.Fatal("a move that cannot be stored is accepted")
	}
	awaitReadiness(t, url, http.StatusServiceUnavailable)
	awaitPaused := func(paused bool) *pb.Table {
		view, err := device.Await(t.Context(), func(view *pb.View) bool { return view.GetTable().GetPaused() == paused })
		must(t, err)
		return view.GetTable()
	}
	awaitPaused(true)

	allowWrites()
	awaitReadiness(t, url, http.StatusOK)
	if got := awaitPaused(false).GetPosition(); got != game.GetPosition() {
		t.Fatalf("the game resumes at %s, want %s", got, game.GetPosition())
	}
	must(t, device.Play(t.Context(), "d5d6"))
}
