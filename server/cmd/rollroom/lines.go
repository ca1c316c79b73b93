package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLineBytes = 4 << 10

// openText returns in as UTF-8, honouring a byte-order mark. Reads fail once ctx
// ends, so that an interrupt stops a command that is waiting for input.
func openText(ctx context.Context, in io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		defer stop()
		_, err := io.Copy(writer, transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
		writer.CloseWithError(err)
	}()
	return reader
}

// eachLine calls handle with each line of in that is not blank, trimmed of
// spaces. It stops at the first error, and adds the line's number to it.
func eachLine(ctx context.Context, in io.Reader, handle func(line string) error) error {
	return eachLineUpTo(ctx, in, maxLineBytes, handle)
}

func eachLineUpTo(ctx context.Context, in io.Reader, maxBytes int, handle func(line string) error) error {
	text := openText(ctx, in)
	defer text.Close()
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxBytes)
	number := 1
	for ; lines.Scan() && ctx.Err() == nil; number++ {
		if line := strings.TrimSpace(lines.Text()); strings.Contains(line, "\r") {
			return fmt.Errorf("line %d: lines must end in LF or CRLF, not in CR alone", number)
		} else if line != "" {
			if err := handle(line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return fmt.Errorf("line %d: longer than the limit of %d KiB", number, maxBytes>>10)
	}
	return lines.Err()
}
