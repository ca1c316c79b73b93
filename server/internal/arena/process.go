package arena

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	maxAnswerBytes = 1 << 10
	keptErrorBytes = 200
	// How long a process has to exit by itself once its input has ended.
	exitGrace = 500 * time.Millisecond
)

// process is a running command that answers a line with a line.
type process struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	errors tail
}

func startProcess(command string) (*process, error) {
	p := &process{cmd: shellCommand(command)}
	p.cmd.Stderr, p.cmd.WaitDelay = &p.errors, exitGrace
	var err error
	if p.in, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.out = bufio.NewReaderSize(out, maxAnswerBytes)
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	return p, nil
}

// exchange asks one question. After an error the process must be killed.
func (p *process) exchange(ctx context.Context, question string) (string, error) {
	type reply struct {
		line string
		err  error
	}
	replies := make(chan reply, 1)
	go func() {
		// A process that has gone shows in the read, with what it wrote first.
		_, _ = io.WriteString(p.in, question+"\n")
		line, err := p.readAnswer()
		replies <- reply{line, err}
	}()
	select {
	case r := <-replies:
		return r.line, r.err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func (p *process) readAnswer() (string, error) {
	line, err := p.out.ReadSlice('\n')
	answer := strings.TrimSpace(string(line))
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		return "", fmt.Errorf("wrote a line of over %d bytes", maxAnswerBytes)
	case err != nil:
		return "", errors.New("exited, or closed its output, without answering")
	case p.out.Buffered() > 0:
		return "", fmt.Errorf("wrote more than one line, the first being %.60q (logs belong on standard error)", answer)
	}
	return answer, nil
}

// finish ends the process's input, and kills it if it does not take the hint.
func (p *process) finish() {
	_ = p.in.Close()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = io.Copy(io.Discard, p.out)
	}()
	select {
	case <-ended:
	case <-time.After(exitGrace):
	}
	p.kill()
}

// kill ends the process and its children, and returns the end of its standard
// error. The process is reaped only here, so its id cannot have been reused.
func (p *process) kill() string {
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
