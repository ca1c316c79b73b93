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

	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/api/operator"
	"github.com/rollroom/rollroom/server/internal/api/rest"
	"github.com/rollroom/rollroom/server/internal/api/webhook"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	botThinking   = 50 * time.Millisecond
	startPatience = 5 * time.Second
	// drainPatience is for the rooms, and closePatience then for the sockets.
	drainPatience = 20 * time.Second
	closePatience = 8 * time.Second
)

// Server is a server whose store is open. Call Serve exactly once.
type Server struct {
	config     Config
	log        *zap.Logger
	links      links
	repertoire repertoire
	storage    storage
	listeners  listeners
	handler    http.Handler
	api        *rest.API
	node       *node.Node
	gateway    *gateway.Gateway
	stopping   atomic.Bool
}

// Listen opens the store and the listeners. ctx bounds only that.
func Listen(ctx context.Context, config Config) (*Server, error) {
	return open(ctx, config, (*Server).listen)
}

// New is Listen for a program that serves [Server.Handler] itself. The server does
// not listen for players, so the config's Listen and TLS files are not used.
func New(ctx context.Context, config Config) (*Server, error) {
	return open(ctx, config, (*Server).listenForAdmin)
}

func open(ctx context.Context, config Config, listen func(*Server) error) (_ *Server, err error) {
	s := &Server{config: config, log: cmp.Or(config.Log, zap.NewNop())}
	if err := config.Limits.check(); err != nil {
		return nil, err
	}
	if err := credential.Options(config.Auth).Check(); err != nil {
		return nil, err
	}
	if err := rest.CheckKeys(config.APIKeys); err != nil {
		return nil, err
	}
	if err := config.Operator.check(); err != nil {
		return nil, err
	}
	receiver, err := webhook.NewReceiver(config.Webhook.URL, config.Webhook.Secret, nil)
	if err != nil {
		return nil, err
	}
	policy, err := names.NewPolicy(config.BlockedWords)
	if err != nil {
		return nil, err
	}
	languages, err := loadLanguages(config.LanguageFiles, s.log)
	if err != nil {
		return nil, err
	}
	if s.links, err = newLinks(config.PublicURL); err != nil {
		return nil, err
	}
	if s.repertoire, err = loadRepertoire(config, s.log); err != nil {
		return nil, err
	}
	if s.storage, err = openStorage(ctx, config, s.log); err != nil {
		return nil, err
	}
	if err = listen(s); err == nil {
		err = s.assemble(ctx, policy, languages, receiver)
	}
	if err != nil {
		s.listeners.close()
		return nil, errors.Join(err, s.storage.close())
	}
	return s, nil
}

func (s *Server) listen() error {
	scheme, err := s.listeners.openForPlayers(s.config, s.log)
	if err != nil {
		return err
	}
	s.links.listening(scheme, s.listeners.players.Addr())
	return s.listenForAdmin()
}

func (s *Server) listenForAdmin() error { return s.listeners.openForAdmin(s.config.AdminListen) }

func (s *Server) assemble(ctx context.Context, policy names.Policy, languages text.Languages, receiver *webhook.Receiver) (err error) {
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	limits := s.config.Limits
	options := node.Options{
		Bus:       s.storage.bus,
		Log:       s.log,
		BaseURL:   s.links.base,
		Stopping:  s.stopping.Load,
		Thinking:  botThinking,
		Variants:  s.repertoire.variants,
		Games:     s.repertoire.games,
		Names:     policy,
		Languages: languages,
		About:     s.config.Operator.about(),
		Auth:      credential.Options(s.config.Auth),
		Webhook:   receiver,
		Finished:  s.storage.finishedOptions(s.config),
		Limits: node.Limits{
			DevicesPerHour:    limits.DevicesPerHour,
			GuessesPerMinute:  limits.GuessesPerMinute,
			GamesPerMinute:    limits.GamesPerMinute,
			InputsPerSecond:   limits.InputsPerSecond,
			SpectatorsPerRoom: limits.SpectatorsPerRoom,
			Rooms:             limits.Rooms,
		},
	}
	if s.config.RefuseWhenStrained {
		options.Readings = strain.OfProcess
	}
	if s.node, err = node.Start(ctx, s.storage.store, options); err != nil {
		return err
	}
	s.gateway = gateway.New(s.node.Host, gateway.Options{
		Log:               s.log,
		Metrics:           s.node.Metrics,
		Origins:           append(s.links.origins(), s.config.Origins...),
		TrustedProxies:    s.config.TrustedProxies,
		SocketsPerAddress: limits.SocketsPerAddress,
		InputsPerSecond:   limits.InputsPerSecond,
		GreetingTime:      limits.GreetingTime,
	})
	s.api = s.newAPI()
	s.handler = s.routes()
	return nil
}

// Handler returns all that players use: the app, its socket, the records and the API. To
// mount it under a path, put that path in the config's PublicURL; the mux may strip
// it or keep it. [Server.Serve] must still be called, and ends the handler's work.
func (s *Server) Handler() http.Handler { return s.handler }

// URL returns the address to open on a TV, which the Go client also dials.
// After New it is the public URL, which may be empty.
func (s *Server) URL() string { return s.links.home() }

// Serve runs the server until ctx ends. Then it turns unready, hands its rooms
// to any other nodes, asks its clients to reconnect and releases everything.
func (s *Server) Serve(ctx context.Context) error {
	listening, stopListening := context.WithCancel(context.WithoutCancel(ctx))
	tasks, running := errgroup.WithContext(ctx)
	if socket := s.listenForOperator(); socket != nil {
		tasks.Go(func() error { return s.serveHTTP(listening, socket, s.httpServer(operator.Handler(s.node.Desk))) })
	}
	if s.listeners.players != nil {
		s.log.Info("serving", zap.Stringer("address", s.listeners.players.Addr()), zap.Stringer("node", s.node.ID()))
		tasks.Go(func() error { return s.serveHTTP(listening, s.listeners.players, s.playersServer()) })
	}
	if s.listeners.admin != nil {
		s.log.Info("serving metrics, profiles and the list of rooms", zap.Stringer("address", s.listeners.admin.Addr()))
		s.log.Info("serving the console", zap.String("url", s.consoleURL()))
		tasks.Go(func() error { return s.serveHTTP(listening, s.listeners.admin, s.httpServer(s.adminRoutes())) })
	}
	<-running.Done()
	s.drain()
	stopListening()
	err := tasks.Wait()
	s.node.Close()
	s.log.Info("stopped")
	return errors.Join(err, s.storage.close())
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

func (s *Server) httpServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          zap.NewStdLog(s.log),
	}
}

// playersServer lets no request hold a connection for ever. Uploads and sockets set their own deadlines.
func (s *Server) playersServer() *http.Server {
	web := s.httpServer(s.handler)
	web.ReadTimeout, web.WriteTimeout = 15*time.Second, 2*time.Minute
	web.ConnState = s.gateway.LimitConnections()
	return web
}

func (s *Server) serveHTTP(ctx context.Context, listener net.Listener, web *http.Server) error {
	defer context.AfterFunc(ctx, func() { web.Close() })()
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve %s: %w", listener.Addr(), err)
	}
	return nil
}
