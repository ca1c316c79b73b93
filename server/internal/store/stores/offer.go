package stores

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	maxDumps = 4
	// dumpPatience is how long either end of a dump waits for the other to go on.
	dumpPatience = time.Minute
	acceptRetry  = 100 * time.Millisecond
)

// offering is a store whose dumps are on offer at a socket.
type offering struct {
	store.Store
	withdraw func()
}

// Close ends the dumps in progress, then closes the store.
func (o offering) Close() error {
	o.withdraw()
	return o.Store.Close()
}

// offerDumps lets a backup be made of a file that this process has locked. Games
// do not need that, so a folder that can hold no socket only earns a warning.
func offerDumps(s store.Store, dir string, log *zap.Logger) store.Store {
	listener, err := Listen(dir, socketName)
	if err != nil {
		log.Warn("cannot make a socket in the data folder, so a backup will need this server stopped", zap.Error(err))
		return s
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		serveDumps(ctx, s, listener, log)
	}()
	return offering{s, sync.OnceFunc(func() {
		stop()
		listener.Close()
		<-done
	})}
}

func serveDumps(ctx context.Context, s store.Store, listener net.Listener, log *zap.Logger) {
	var dumps sync.WaitGroup
	defer dumps.Wait()
	slots := semaphore.NewWeighted(maxDumps)
	for {
		conn, err := listener.Accept()
		if err != nil {
			if wait.For(ctx, acceptRetry) { // the process may be out of descriptors for a moment
				continue
			}
			return
		}
		dump := refuseDump
		admitted := slots.TryAcquire(1)
		if admitted {
			dump = s.Dump
		}
		dumps.Go(func() {
			if admitted {
				defer slots.Release(1)
			}
			if err := send(ctx, conn, dump); err != nil {
				log.Warn("a backup failed", zap.Error(err))
			}
		})
	}
}

func refuseDump(context.Context, func(store.Item) error) error {
	return fmt.Errorf("%d other backups are being made: try again when one has ended", maxDumps)
}

func send(ctx context.Context, conn net.Conn, dump func(context.Context, func(store.Item) error) error) error {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	buffer := bufio.NewWriter(conn)
	out := gob.NewEncoder(buffer)
	err := dump(ctx, func(item store.Item) error {
		return errors.Join(conn.SetWriteDeadline(time.Now().Add(dumpPatience)), out.Encode(message{Item: &item}))
	})
	var last message
	if err != nil {
		last.Failure = err.Error()
	}
	return cmp.Or(err, conn.SetWriteDeadline(time.Now().Add(dumpPatience)), out.Encode(last), buffer.Flush())
}
