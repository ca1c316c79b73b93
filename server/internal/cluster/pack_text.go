package cluster

import (
	"fmt"

	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// packText returns nil for a text that has no key.
func packText(t text.Text) *wire.Wording {
	key, args := t.Parts()
	if key == "" {
		return nil
	}
	return &wire.Wording{Key: key, Args: wire.Each(args, func(arg any) *wire.Wording {
		if inner, ok := arg.(text.Text); ok {
			return packText(inner)
		}
		return &wire.Wording{Literal: fmt.Sprint(arg)}
	})}
}

// unpackText returns the zero Text if any part is not in this release's catalogue.
func unpackText(w *wire.Wording) text.Text {
	args := make([]any, len(w.GetArgs()))
	for i, arg := range w.GetArgs() {
		if arg.GetKey() == "" {
			args[i] = arg.GetLiteral()
		} else if inner := unpackText(arg); inner.IsZero() {
			return text.Text{}
		} else {
			args[i] = inner
		}
	}
	return text.Find(w.GetKey(), args...)
}
