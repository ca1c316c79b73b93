// Package subprocess runs a user's command, and ends it together with its children.
package subprocess

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	keptErrorBytes = 200
	// ExitGrace is how long a process has to exit by itself once its input has ended.
	ExitGrace = 500 * time.Millisecond
)

// Process is a running command. It must be killed.
type Process struct {
	In  io.WriteCloser
	Out io.Reader

	cmd    *exec.Cmd
	errors tail
}

// Start runs a command that is not blank, with variables added to its environment.
func Start(command string, variables ...string) (_ *Process, err error) {
	p := &Process{cmd: shellCommand(command)}
	p.cmd.Env, p.cmd.Stderr, p.cmd.WaitDelay = append(os.Environ(), variables...), &p.errors, ExitGrace
	if p.In, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.Out, err = p.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	return p, p.cmd.Start()
}

// Kill ends the process and its children, and returns the end of its standard
// error. The process is reaped only here, so its id cannot have been reused.
func (p *Process) Kill() string {
	killTree(p.cmd.Process)
	_ = p.cmd.Wait()
	return strings.TrimSpace(string(p.errors))
}

// tail keeps the last bytes written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	*t = slices.Delete(*t, 0, max(0, len(*t)-keptErrorBytes))
	return len(data), nil
}
