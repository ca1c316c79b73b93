package arena

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/tools/subprocess"
)

const maxAnswerBytes = 1 << 10

// process is a running command that answers a line with a line.
type process struct {
	*subprocess.Process
	out *bufio.Reader
}

func startProcess(command string) (*process, error) {
	started, err := subprocess.Start(command)
	if err != nil {
		return nil, err
	}
	return &process{started, bufio.NewReaderSize(started.Out, maxAnswerBytes)}, nil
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
		_, _ = io.WriteString(p.In, question+"\n")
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
	_ = p.In.Close()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = io.Copy(io.Discard, p.out)
	}()
	select {
	case <-ended:
	case <-time.After(subprocess.ExitGrace):
	}
	p.Kill()
}
