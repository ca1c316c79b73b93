package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/support/workers"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// servePatience bounds a request that needs the store.
const servePatience = 5 * time.Second

// maxIdleWorkers wait for a line's next request.
const maxIdleWorkers = 8

// callee is the end of a line that serves requests.
type callee struct {
	cluster *Cluster
	line    *peer.Line[*wire.Message]
	guests  registry[guest]           // by link
	phones  registry[gateway.Session] // by link
	watches registry[func()]          // what stops each, by link
	workers *workers.Pool[*wire.Message]

	mu    sync.Mutex
	feeds map[uint64]*feed // by mirror
}

func (c *Cluster) accept(l *peer.Line[*wire.Message]) peer.Handler[*wire.Message] {
	served := &callee{cluster: c, line: l, feeds: map[uint64]*feed{}}
	served.workers = workers.New(maxIdleWorkers, c.tasks.Go, served.answer)
	return served
}

// Receive serves each request on its own goroutine, since one may wait for the
// store. A viewer has one request at a time, which keeps its own in order.
func (c *callee) Receive(request *wire.Message) {
	if watch := request.GetWatchPlayers(); watch != nil { // it waits for nothing, and its end must not overtake its start
		c.watchPlayers(request.GetLink(), watch.GetPlayers())
		return
	}
	c.workers.Give(request)
}

func (c *callee) answer(request *wire.Message) {
	answer := &wire.Reply{}
	err := c.serve(request, answer)
	if moved, ok := errors.AsType[room.MovedError](err); ok {
		answer.Moved = packMove(moved.Move)
	}
	_, elsewhere := errors.AsType[room.ElsewhereError](err)
	if answer.Gone = elsewhere || errors.Is(err, room.ErrInDoubt); err != nil {
		c.refuse(request, answer, err)
	}
	if request.GetCall() != 0 {
		c.line.Send(&wire.Message{Call: request.GetCall(), Kind: &wire.Message_Reply{Reply: answer}})
	}
}

// refuse puts an error in an answer. An unexpected one is also logged, and its text is sent for the caller's log.
func (c *callee) refuse(request *wire.Message, answer *wire.Reply, err error) {
	var known bool
	if answer.Refusal, known = text.RefusalOf(err); known || answer.GetGone() || answer.GetTurnedAway() != nil {
		return
	}
	answer.Cause = strings.ToValidUTF8(err.Error(), "?")
	c.cluster.config.Log.Warn("a request from another node failed",
		zap.String("request", fmt.Sprintf("%T", request.GetKind())), zap.String("game", request.GetVisit().GetRoom()), zap.Error(err))
}

func (c *callee) serve(request *wire.Message, answer *wire.Reply) (err error) {
	config := &c.cluster.config
	defer func() {
		if cause := recover(); cause != nil {
			config.Log.Error("a request from another node panicked", zap.Any("panic", cause), zap.Stack("stack"))
			err = room.ErrInDoubt
		}
	}()
	switch kind := request.GetKind().(type) {
	case *wire.Message_Visit:
		return c.visit(request.GetLink(), kind.Visit)
	case *wire.Message_Command, *wire.Message_Attend, *wire.Message_AskLastInput, *wire.Message_Leave:
		return c.serveGuest(request, answer)
	case *wire.Message_ListGames:
		if games := kind.ListGames.GetGlanceAt(); len(games) > 0 {
			answer.Glances = wire.Each(c.cluster.glancesHere(games), packGlance)
		} else if kind.ListGames.GetEverywhere() {
			answer.Games = wire.Each(c.cluster.Live(context.Background()), packSummary)
		} else {
			answer.Games = wire.Each(c.cluster.listGames(kind.ListGames), packSummary)
		}
	case *wire.Message_AskVitals:
		answer.Vitals = c.cluster.vitalsFor(kind.AskVitals)
	case *wire.Message_YieldDevice:
		yield := kind.YieldDevice
		answer.InUse = !config.Sessions.Yield(yield.GetDevice(), yield.GetRun(), yield.GetOnlyIfFree())
	case *wire.Message_NudgeDevice:
		config.Sessions.Nudge(kind.NudgeDevice.GetDevice())
	case *wire.Message_WakeJob:
		ctx, cancel := withPatience()
		defer cancel()
		return config.Jobs.Accept(ctx, coordinator.ParseJob(kind.WakeJob.GetName()))
	case *wire.Message_ReloadRooms:
		ctx, cancel := withPatience()
		defer cancel()
		return config.Hub.ReloadRoomsOf(ctx, kind.ReloadRooms.GetPlayer())
	case *wire.Message_CreateRoom:
		return c.createRoom(kind.CreateRoom)
	case *wire.Message_TakeRoom:
		return c.takeRoom(kind.TakeRoom, answer)
	case *wire.Message_OpenPhone:
		return c.openPhone(request.GetLink(), kind.OpenPhone, answer)
	case *wire.Message_PhoneInput:
		return c.phoneInput(request.GetLink(), kind.PhoneInput)
	case *wire.Message_ClosePhone:
		if phone, ok := c.phones.take(request.GetLink()); ok {
			phone.Close()
		}
	default:
		return text.ErrPaused // a request of a later release, which will work once this node is upgraded
	}
	return nil
}

// Broken implements peer.Handler.
func (c *callee) Broken() {
	c.workers.Close()
	for _, stop := range c.watches.close() {
		stop()
	}
	guests, phones := c.guests.close(), c.phones.close()
	c.cluster.tasks.Go(func() {
		for _, guest := range guests {
			guest.link.Sever(c.line.Heard())
			c.cluster.moves.guests.Add(-1)
		}
		for _, phone := range phones {
			phone.Close()
		}
	})
}

func withPatience() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), servePatience)
}
