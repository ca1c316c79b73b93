package cluster

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// servePatience bounds a request that needs the store.
const servePatience = 5 * time.Second

// callee is the end of a line that serves requests.
type callee struct {
	cluster *Cluster
	line    *peer.Line[*message]
	guests  registry[guest]           // by link
	phones  registry[gateway.Session] // by link

	mu    sync.Mutex
	feeds map[uint64]*feed // by mirror
}

func (c *Cluster) accept(l *peer.Line[*message]) peer.Handler[*message] {
	return &callee{cluster: c, line: l, feeds: map[uint64]*feed{}}
}

// Receive serves each request on its own goroutine, since one may wait for the
// store. A viewer has one request at a time, which keeps its own in order.
func (c *callee) Receive(request *message) {
	c.cluster.tasks.Go(func() {
		answer := &message{Verb: reply, Call: request.Call}
		err := c.serve(request, answer)
		_, moved := errors.AsType[room.ElsewhereError](err)
		if answer.Gone = moved || errors.Is(err, room.ErrInDoubt); err != nil {
			c.refuse(request, answer, err)
		}
		if request.Call != 0 {
			c.line.Send(answer)
		}
	})
}

// refuse puts an error in an answer. One that nothing else explains is logged, and sent along.
func (c *callee) refuse(request, answer *message, err error) {
	var known bool
	if answer.Refusal, known = text.RefusalOf(err); known || answer.Gone || answer.Code != 0 {
		return
	}
	answer.Cause = strings.ToValidUTF8(err.Error(), "?")
	c.cluster.config.Log.Warn("a request from another node failed",
		zap.Uint8("verb", uint8(request.Verb)), zap.String("game", request.Room), zap.Error(err))
}

func (c *callee) serve(request, answer *message) (err error) {
	config := &c.cluster.config
	defer func() {
		if cause := recover(); cause != nil {
			config.Log.Error("a request from another node panicked", zap.Any("panic", cause), zap.Stack("stack"))
			err = room.ErrInDoubt
		}
	}()
	switch request.Verb {
	case visitRoom:
		return c.visit(request)
	case doCommand, attendRoom, askLastInput, leaveRoom:
		return c.serveGuest(request, answer)
	case listGames:
		answer.Games = c.cluster.liveHere()
	case yieldDevice:
		answer.InUse = !config.Sessions.Yield(request.Device, request.Run, request.OnlyIfFree)
	case nudgeDevice:
		config.Sessions.Nudge(request.Device)
	case wakeJob:
		ctx, cancel := withPatience()
		defer cancel()
		return config.Jobs.Accept(ctx, coordinator.ParseJob(request.Text))
	case openPhone:
		return c.openPhone(request, answer)
	case phoneInput:
		return c.phoneInput(request)
	case closePhone:
		if phone, ok := c.phones.take(request.Link); ok {
			phone.Close()
		}
	default:
		return text.ErrPaused // the caller is newer; it passes once this node is upgraded
	}
	return nil
}

// Broken implements peer.Handler.
func (c *callee) Broken() {
	guests, phones := c.guests.close(), c.phones.close()
	c.cluster.tasks.Go(func() {
		for _, guest := range guests {
			guest.link.Sever(c.line.Heard())
		}
		for _, phone := range phones {
			phone.Close()
		}
	})
}

func withPatience() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), servePatience)
}
