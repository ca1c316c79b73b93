package stores

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Remote is the embedded store of a running server. It gives one dump.
type Remote struct{ conn net.Conn }

// Dial reaches the server that has dataDir open, and fails if there is none.
func Dial(ctx context.Context, dataDir string) (Remote, error) {
	conn, err := Connect(ctx, dataDir, socketName)
	return Remote{conn}, err
}

// Dump passes each item of the server's store to visit. It fails unless all of them arrive.
func (r Remote) Dump(ctx context.Context, visit func(store.Item) error) error {
	defer context.AfterFunc(ctx, func() { r.conn.Close() })()
	in := gob.NewDecoder(r.conn)
	for {
		var next message
		err := errors.Join(r.conn.SetReadDeadline(time.Now().Add(dumpPatience)), in.Decode(&next))
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return fmt.Errorf("the server stopped before it had sent everything: %w", err)
		case next.Failure != "":
			return errors.New(next.Failure)
		case next.Item == nil:
			return nil
		}
		if err := visit(*next.Item); err != nil {
			return err
		}
	}
}

// Close disconnects from the server.
func (r Remote) Close() error { return r.conn.Close() }
