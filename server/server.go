// Package server builds and runs a Rollroom server.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/redisstore"
)

const shutdownPatience = 5 * time.Second

// Server is a server that is listening. Call Serve exactly once.
type Server struct {
	config  Config
	log     *zap.Logger
	links   links
	store   store.Store
	node    *node.Node
	gateway *gateway.Gateway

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
	s.assemble()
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

func (s *Server) assemble() {
	limits := s.config.Limits
	s.node = node.Start(s.store, node.Options{Log: s.log, BaseURL: s.links.base, Limits: node.Limits{
		DevicesPerHour:    limits.DevicesPerHour,
		GuessesPerMinute:  limits.GuessesPerMinute,
		GamesPerMinute:    limits.GamesPerMinute,
		InputsPerSecond:   limits.InputsPerSecond,
		SpectatorsPerRoom: limits.SpectatorsPerRoom,
		Rooms:             limits.Rooms,
	}})
	s.gateway = gateway.New(s.node.Host, gateway.Options{
		Log:               s.log,
		Origins:           append(s.links.origins(), s.config.Origins...),
		TrustedProxies:    s.config.TrustedProxies,
		SocketsPerAddress: limits.SocketsPerAddress,
		InputsPerSecond:   limits.InputsPerSecond,
		GreetingTime:      limits.GreetingTime,
	})
}

// URL returns the address to open on a TV.
func (s *Server) URL() string { return s.links.home }

// Serve runs the server until ctx ends, then asks its clients to reconnect and
// releases everything.
func (s *Server) Serve(ctx context.Context) error {
	tasks, ctx := errgroup.WithContext(ctx)
	s.log.Info("serving", zap.Stringer("address", s.listener.Addr()))
	tasks.Go(func() error { return s.serveHTTP(ctx, s.listener, s.routes()) })
	if s.adminListener != nil {
		s.log.Info("serving pprof profiles", zap.Stringer("address", s.adminListener.Addr()))
		tasks.Go(func() error { return s.serveHTTP(ctx, s.adminListener, s.adminRoutes()) })
	}
	err := tasks.Wait()

	stopping, cancel := context.WithTimeout(context.Background(), shutdownPatience)
	defer cancel()
	if err := s.gateway.Shutdown(stopping); err != nil {
		s.log.Warn("some sockets were cut off", zap.Error(err))
	}
	s.node.Close()
	s.log.Info("stopped")
	return errors.Join(err, s.store.Close())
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
