package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// request asks for a move. The answer is a line with its name.
type request struct {
	Definition string   // starts a new game
	Moves      []string // since the last request
	Level      string
	Think      time.Duration
	Seed       uint64
}

// process is a running player.
type process struct {
	name, level, folder string
	think               time.Duration
	cmd                 *exec.Cmd
	in                  io.WriteCloser
	out                 *bufio.Reader
}

// start builds and runs a player named LEVEL or LEVEL@COMMIT. It must be stopped, even after an error.
func (p *process) start() (err error) {
	var commit string
	p.level, commit, _ = strings.Cut(p.name, "@")
	if p.folder, err = os.MkdirTemp("", "fairymatch"); err != nil {
		return err
	}
	program, err := build(p.folder, commit)
	if err != nil {
		return err
	}
	p.cmd = exec.Command(program)
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if p.in, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	p.out = bufio.NewReader(out)
	return p.cmd.Start()
}

func (p *process) choose(r request) (string, error) {
	r.Level, r.Think = p.level, p.think
	if err := json.NewEncoder(p.in).Encode(r); err != nil {
		return "", fmt.Errorf("%s has stopped: %w", p.name, err)
	}
	name, err := p.out.ReadString('\n')
	if err != nil {
		return "", fmt.Errorf("%s has stopped: %w", p.name, err)
	}
	return strings.TrimSpace(name), nil
}

func (p *process) stop() {
	if p.in != nil {
		_ = p.in.Close()
		_ = p.cmd.Wait() // a failure has shown already
	}
	_ = os.RemoveAll(p.folder)
}
