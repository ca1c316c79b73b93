// Package servertest runs whole nodes, without sockets, on the fake clock of a
// testing/synctest bubble, and drives them with TVs.
//
// Every call returns once the node has nothing left to do at this instant, so a
// test reads a TV's view straight after pressing its keys. Any test fails if a
// frame is over its size, or if the node logs a panic.
package servertest

import (
	"fmt"
	"strings"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/api/webhook"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// BaseURL starts every link.
const BaseURL = "http://rollroom.test"

// Server is a node that can crash and start again.
type Server struct {
	// Node is nil between Crash and Restart.
	Node *node.Node
	// Store is this run's link to the store. Other servers have their own.
	Store *storetest.Flaky
	// Bus is its link to the other servers, or nil outside a cluster.
	Bus *storetest.FlakyBus

	// Logs holds the warnings and errors of every run.
	Logs *observer.ObservedLogs

	// Variants and Languages are offered from the next start on.
	Variants  variants.List
	Languages text.Languages
	// Locale is that of each new TV.
	Locale string

	// Auth and Webhook count from the next start on.
	Auth    credential.Options
	Webhook *webhook.Receiver

	// Finished does too.
	Finished finished.Options

	// Readings, if set, tell the node of its load from the next start on.
	Readings func() strain.Reading

	t       *testing.T
	shared  store.Store
	bus     store.Bus
	limits  node.Limits
	log     *zap.Logger
	sockets []*socket // of this run
	cutOff  []*TV     // by the last crash
}

// Run runs a test in a bubble, with a server that has no limits on an empty store.
// Its dice and codes are the same on every run, so the test cannot be a parallel one.
func Run(t *testing.T, test func(t *testing.T, s *Server)) {
	t.Helper()
	RunLimited(t, node.Limits{}, test)
}

// RunLimited is Run with limits.
func RunLimited(t *testing.T, limits node.Limits, test func(t *testing.T, s *Server)) {
	t.Helper()
	cryptotest.SetGlobalRandom(t, 1)
	synctest.Test(t, func(t *testing.T) { test(t, Start(t, &storetest.Memory{}, limits)) })
}

// Start starts a server inside a bubble, and stops it when the test ends.
func Start(t *testing.T, shared store.Store, limits node.Limits) *Server {
	return StartInCluster(t, shared, nil, limits)
}

// StartInCluster is Start for one of several servers on the same store and bus.
func StartInCluster(t *testing.T, shared store.Store, bus store.Bus, limits node.Limits) *Server {
	core, logs := observer.New(zap.WarnLevel)
	s := &Server{Logs: logs, Variants: variants.Shipped(), t: t, shared: shared, bus: bus, limits: limits, log: zap.New(core)}
	t.Cleanup(func() {
		s.Crash()
		for _, entry := range logs.All() {
			if line := fmt.Sprint(entry.Message, " ", entry.ContextMap()); strings.Contains(line, "panic") {
				t.Error(line)
			} else if t.Failed() {
				t.Log(line)
			}
		}
	})
	s.Restart()
	return s
}

// Crash stops the node as SIGKILL would: it stores and sends nothing more.
func (s *Server) Crash() {
	if s.Node == nil {
		return
	}
	s.Store.SetDown(true)
	if s.Bus != nil {
		s.Bus.SetDown(true)
	}
	for _, socket := range s.sockets {
		socket.muted.Store(true)
		if socket.tv.socket == socket && !socket.closed() {
			s.cutOff = append(s.cutOff, socket.tv)
		}
	}
	for _, socket := range s.sockets {
		socket.drop()
	}
	synctest.Wait()
	s.Node.Close()
	s.Node, s.sockets = nil, nil
	synctest.Wait()
}

// Stop stops the node as SIGTERM would.
func (s *Server) Stop() {
	s.Node.Drain(s.t.Context())
	for _, socket := range s.sockets {
		socket.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "")
	}
	synctest.Wait()
	s.Node.Close()
	s.Node, s.sockets = nil, nil
	synctest.Wait()
}

// Restart crashes the node if it is running, and starts a new one. The TVs that
// the crash cut off resume, unless they have been switched off since.
func (s *Server) Restart() {
	s.t.Helper()
	s.Crash()
	s.Store = &storetest.Flaky{Store: s.shared}
	options := node.Options{Log: s.log, Limits: s.limits, Variants: s.Variants, Languages: s.Languages, Auth: s.Auth, Webhook: s.Webhook, Finished: s.Finished, BaseURL: func(reachedAt string) string { return reachedAt }}
	if read := s.Readings; read != nil {
		options.Readings = func(*metrics.Set) func() strain.Reading { return read }
	}
	if s.bus != nil {
		s.Bus = &storetest.FlakyBus{Bus: s.bus}
		options.Bus = s.Bus
	}
	var err error
	if s.Node, err = node.Start(s.t.Context(), s.Store, options); err != nil {
		s.t.Fatal(err)
	}
	synctest.Wait()
	for _, tv := range s.cutOff {
		if !tv.off && !tv.Connected() {
			tv.Resume()
		}
	}
	s.cutOff = nil
}

// Wait lets time pass.
func Wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
