// Package server builds and runs a Rollroom server.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/redisstore"
)

const (
	startPatience = 5 * time.Second
	// drainPatience is for the rooms, and closePatience then for the sockets.
	drainPatience = 20 * time.Second
	closePatience = 8 * time.Second
)

// Server is a server that is listening. Call Serve exactly once.
type Server struct {
	config   Config
	log      *zap.Logger
	links    links
	store    store.Store
	node     *node.Node
	gateway  *gateway.Gateway
	stopping atomic.Bool

	listener, adminListener net.Listener
}

// Listen opens the store and the listeners. ctx bounds only that.
func Listen(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{config: config, log: cmp.Or(config.Log, zap.NewNop())}
	if err := config.Limits.check(); err != nil {
		return nil, err
	}
	if s.links, err = newLinks(config.PublicURL); err != nil {
		return nil, err
	}
	if s.store, err = openStore(ctx, config, s.log); err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", config.Listen); err == nil && config.AdminListen != "" {
		if s.adminListener, err = net.Listen("tcp", config.AdminListen); err != nil {
			s.listener.Close()
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	s.links.listening(s.listener.Addr())
	if err := s.assemble(ctx); err != nil {
		s.listener.Close()
		if s.adminListener != nil {
			s.adminListener.Close()
		}
		return nil, errors.Join(err, s.store.Close())
	}
	return s, nil
}

func openStore(ctx context.Context, config Config, log *zap.Logger) (store.Store, error) {
	switch {
	case (config.DataDir == "") == (config.RedisURL == ""):
		return nil, errors.New("a server needs either a data folder or a Redis URL")
	case config.RedisURL != "":
		return redisstore.Open(ctx, config.RedisURL, log)
	default:
		return boltstore.Open(config.DataDir)
	}
}

func (s *Server) assemble(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	limits := s.config.Limits
	bus, _ := s.store.(store.Bus)
	s.node, err = node.Start(ctx, s.store, node.Options{Bus: bus, Log: s.log, BaseURL: s.links.base, Limits: node.Limits{
		DevicesPerHour:    limits.DevicesPerHour,
		GuessesPerMinute:  limits.GuessesPerMinute,
		GamesPerMinute:    limits.GamesPerMinute,
		InputsPerSecond:   limits.InputsPerSecond,
		SpectatorsPerRoom: limits.SpectatorsPerRoom,
		Rooms:             limits.Rooms,
	}})
	if err != nil {
		return err
	}
	s.gateway = gateway.New(s.node.Host, gateway.Options{
		Log:               s.log,
		Origins:           append(s.links.origins(), s.config.Origins...),
		TrustedProxies:    s.config.TrustedProxies,
		SocketsPerAddress: limits.SocketsPerAddress,
		InputsPerSecond:   limits.InputsPerSecond,
		GreetingTime:      limits.GreetingTime,
	})
	return nil
}

// URL returns the address to open on a TV.
func (s *Server) URL() string { return s.links.home }

// Serve runs the server until ctx ends. Then it turns unready, hands its rooms
// to any other nodes, asks its clients to reconnect and releases everything.
func (s *Server) Serve(ctx context.Context) error {
	listening, stopListening := context.WithCancel(context.WithoutCancel(ctx))
	tasks, running := errgroup.WithContext(ctx)
	s.log.Info("serving", zap.Stringer("address", s.listener.Addr()), zap.Stringer("node", s.node.ID()))
	tasks.Go(func() error { return s.serveHTTP(listening, s.listener, s.routes()) })
	if s.adminListener != nil {
		s.log.Info("serving pprof profiles", zap.Stringer("address", s.adminListener.Addr()))
		tasks.Go(func() error { return s.serveHTTP(listening, s.adminListener, s.adminRoutes()) })
	}
	<-running.Done()
	s.drain()
	stopListening()
	err := tasks.Wait()
	s.node.Close()
	s.log.Info("stopped")
	return errors.Join(err, s.store.Close())
}

func (s *Server) drain() {
	s.stopping.Store(true)
	time.Sleep(s.config.DrainDelay)
	draining, cancel := context.WithTimeout(context.Background(), drainPatience)
	defer cancel()
	s.node.Drain(draining)

	closing, cancel := context.WithTimeout(context.Background(), closePatience)
	defer cancel()
	if err := s.gateway.Shutdown(closing); err != nil {
		s.log.Warn("some sockets were cut off", zap.Error(err))
	}
}

func (s *Server) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	web := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          zap.NewStdLog(s.log),
	}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve %s: %w", listener.Addr(), err)
	}
	return nil
}
