//go:build unix

package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// TestTheBackendPageRunsAsWritten changes nothing in the page's commands but their two addresses.
func TestTheBackendPageRunsAsWritten(t *testing.T) {
	const page, asRollroom = "docs/backend.md", "RUN_AS_ROLLROOM"
	if os.Getenv(asRollroom) != "" {
		os.Args = append(os.Args[:1], flag.Args()...)
		main()
		os.Exit(0)
	}
	dir, bin := t.TempDir(), t.TempDir()
	self, err := os.Executable()
	must(t, err)
	program := fmt.Sprintf("#!/bin/sh\n%s=1 exec '%s' -test.run='^%s$' -- \"$@\"\n", asRollroom, self, t.Name())
	must(t, os.WriteFile(filepath.Join(bin, "rollroom"), []byte(program), 0o700))

	host := "127.0.0.1"
	if runtime.GOOS == "linux" { // no other test binds this one, so a port that is free stays so
		host = "127.0.0.17"
	}
	script := strings.NewReplacer("127.0.0.1", host, "8080", storetest.FreePort(t), "9000", storetest.FreePort(t)).
		Replace(strings.Join(named(t, page, "(?s)```sh\n(.*?)```"), ""))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", script)
	shell.Dir, shell.WaitDelay = dir, time.Second
	shell.Env = []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := shell.CombinedOutput()
	if err != nil {
		if shell.Process != nil {
			_ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) // what the script had started
		}
		log, _ := os.ReadFile(filepath.Join(dir, "server.log"))
		t.Fatalf("%v\n%s\n%s", err, output, log)
	}
	for _, promised := range named(t, page, "(?s)```text\n(.*?)```") {
		if !strings.Contains(string(output), promised) {
			t.Errorf("the page promises %q, and its commands print:\n%s", promised, output)
		}
	}
}
