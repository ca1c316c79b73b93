package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// process is a server under test.
type process struct {
	address, admin string
	command        []string
	secure         bool
	pid            int
	kill           func()
	stop           func(os.Signal) error // returns once it has ended
}

func (p *process) url() string {
	if p.secure {
		return "wss://" + p.address + "/ws"
	}
	return "ws://" + p.address + "/ws"
}

func (b *bench) freeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	b.must(err)
	defer listener.Close()
	return listener.Addr().String()
}

func (b *bench) tempDir() string {
	dir, err := os.MkdirTemp("", "rollroom-bench-")
	b.must(err)
	b.cleanups = append(b.cleanups, func() { os.RemoveAll(dir) })
	return dir
}

// launch starts a process, and returns once it listens.
func (b *bench) launch(p *process) *process {
	command := exec.Command(p.command[0], p.command[1:]...)
	command.Stderr = os.Stderr
	b.must(command.Start())
	p.pid = command.Process.Pid
	p.kill = sync.OnceFunc(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	p.stop = func(signal os.Signal) error { return errors.Join(command.Process.Signal(signal), command.Wait()) }
	b.cleanups = append(b.cleanups, p.kill)
	ctx, cancel := context.WithTimeout(b.ctx, 10*time.Second)
	defer cancel()
	for wait.For(ctx, 10*time.Millisecond) {
		if conn, err := net.Dial("tcp", p.address); err == nil {
			conn.Close()
			return p
		}
	}
	b.must(errors.New(p.command[0] + " did not start"))
	return nil
}

// redis starts one with the settings that the manual advises, and returns its URL.
func (b *bench) redis(settings ...string) string {
	address := b.freeAddress()
	_, port, _ := net.SplitHostPort(address)
	b.launch(&process{address: address, command: append([]string{
		"redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", b.tempDir(), "--save", "", "--appendonly", "yes",
	}, settings...)})
	return "redis://" + address
}

func (b *bench) node(flags ...string) *process {
	p := &process{address: b.freeAddress(), admin: b.freeAddress()}
	p.command = append([]string{b.program, "serve", "--listen", p.address, "--admin-listen", p.admin, "--limits", "off", "--log-level", "warn"}, flags...)
	return b.launch(p)
}

func (b *bench) nodeOnRedis() *process { return b.node("--redis", b.redis()) }

func (b *bench) relay() *process {
	p := &process{address: b.freeAddress(), admin: b.freeAddress()}
	self, err := os.Executable()
	b.must(err)
	p.command = []string{self, relayCommand, p.address, p.admin}
	return b.launch(p)
}

func (b *bench) get(p *process, path string, read func(io.Reader)) {
	request, err := http.NewRequestWithContext(b.ctx, http.MethodGet, "http://"+p.admin+path, nil)
	b.must(err)
	response, err := http.DefaultClient.Do(request)
	b.must(err)
	defer response.Body.Close()
	read(response.Body)
}

// usage is a process's metrics, by name.
type usage map[string]float64

func (b *bench) usage(p *process) usage {
	u := usage{}
	b.get(p, "/metrics", func(body io.Reader) {
		for lines := bufio.NewScanner(body); lines.Scan(); {
			name, value, _ := strings.Cut(lines.Text(), " ")
			u[name], _ = strconv.ParseFloat(value, 64)
		}
	})
	return u
}

// settledUsage collects garbage first: often enough for stacks to shrink, as they do over minutes.
func (b *bench) settledUsage(p *process) usage {
	for range 4 {
		b.get(p, "/debug/pprof/heap?gc=1", func(body io.Reader) { _, _ = io.Copy(io.Discard, body) })
	}
	return b.usage(p)
}

func (u usage) cpuMicros() float64   { return u["process_cpu_seconds_total"] * 1e6 }
func (u usage) allocations() float64 { return u["go_memstats_mallocs_total"] }
func (u usage) residentKiB() float64 { return u["process_resident_memory_bytes"] / 1024 }

func (u usage) liveKiB() float64 {
	return (u["go_memstats_heap_alloc_bytes"] + u["go_memstats_stack_inuse_bytes"]) / 1024
}
