// Package tournament stores tournaments and runs each as a coordinator's job.
// Package rules decides what happens in one, and package standings is how it is read.
//
// A tournament is one value, changed by compare-and-swap. A pairing is stored before
// its game is started, and a result counts only while its pairing is stored. So any
// step can be cut short or repeated.
package tournament

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Operator stands in for a host's id, and may start or cancel any tournament.
const Operator = ""

const (
	jobKind   = "tournament"
	sweepKind = "tournaments"
)

// Refusals, beside those of package rules.
var (
	ErrNotFound = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.no_tournament")
	ErrNotHost  = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.tournament_host")
	ErrBarred   = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.tournament_barred")
)

// Config is what tournaments need of their node.
type Config struct {
	Store   store.Store
	Lobby   *lobby.Lobby
	Players *player.Book
	Jobs    *coordinator.Coordinator
	Watch   Watch
	// Keep is how long a result is kept. Zero is for ever.
	Keep time.Duration
}

// EndHook is one consequence of a tournament having finished or been cancelled. The hooks
// run in order until all succeed in one pass, so each may run again, on any node.
type EndHook func(ctx context.Context, ended *standings.Snapshot) error

// Service is safe for concurrent use.
type Service struct {
	config    Config
	ledger    *ledger
	directory *directory
	runs      runs
	endHooks  []EndHook
}

// New adds its hooks and jobs to the node's, so call it before those start.
func New(config Config) *Service {
	s := &Service{config: config, ledger: newLedger(config.Store, config.Keep), directory: &directory{store: config.Store}}
	config.Jobs.Handle(jobKind, s.step)
	config.Jobs.Stand(coordinator.Job{Kind: sweepKind}, s.wakeAll)
	config.Lobby.OnResult(s.score)
	config.Players.OnForget(s.forget)
	config.Jobs.Stand(scheduleJob, s.Schedules().step)
	return s
}

// Close stops watching who is online. Close the coordinator first.
func (s *Service) Close() { s.runs.close() }

// OnEnd adds a hook after the others. Call it before the node starts its jobs.
func (s *Service) OnEnd(hook EndHook) { s.endHooks = append(s.endHooks, hook) }

// Get returns a tournament, or ErrNotFound. It has all of this node's changes, and
// another's within Freshness. However many ask, the store is read no more often.
func (s *Service) Get(ctx context.Context, id string) (*standings.Snapshot, error) {
	if !lobby.IsID(id) {
		return nil, ErrNotFound
	}
	return s.ledger.read(ctx, id)
}

// Find is Get by a code. Lobby.Follow tells a tournament's code from a game's.
func (s *Service) Find(ctx context.Context, code string) (*standings.Snapshot, error) {
	lead, err := s.config.Lobby.Follow(ctx, code)
	if err != nil && !errors.Is(err, text.ErrNoGame) {
		return nil, err
	}
	return s.Get(ctx, lead.Tournament)
}

// Games returns up to count of a tournament's ended games, oldest first, after skipping offset.
func (s *Service) Games(ctx context.Context, t *standings.Snapshot, offset, count int) ([]standings.Game, error) {
	return s.ledger.games(ctx, t, offset, count)
}

// Public lists the running and upcoming public tournaments by their start, with those
// that wait for their host last. All callers on a node share it, for ListFreshness.
func (s *Service) Public(ctx context.Context) ([]*stored.TournamentHead, error) {
	return s.directory.public(ctx)
}

// All is Public with the private ones, straight from the store.
func (s *Service) All(ctx context.Context) ([]*stored.TournamentHead, error) {
	return s.directory.open(ctx)
}

// Start begins a tournament now, for its host or the Operator. It can be repeated.
func (s *Service) Start(ctx context.Context, id, by string) error {
	return s.direct(ctx, id, by, rules.Start)
}

// Cancel ends a tournament for its host or the Operator. Its games play on. It can be repeated.
func (s *Service) Cancel(ctx context.Context, id, by string) error {
	return s.direct(ctx, id, by, rules.Cancel)
}

func (s *Service) direct(ctx context.Context, id, by string, rule func(*stored.Tournament, time.Time) error) error {
	return s.change(ctx, id, func(t *stored.Tournament) error {
		if by != Operator && by != t.GetHead().GetHost() {
			return ErrNotHost
		}
		return rule(t, time.Now())
	})
}

// change stores a change, and has the tournament's job act on it.
func (s *Service) change(ctx context.Context, id string, change func(*stored.Tournament) error) error {
	if !lobby.IsID(id) {
		return ErrNotFound
	}
	_, err := s.ledger.change(ctx, id, change)
	if _, refused := text.RefusalOf(err); !refused { // any other error may hide a write
		s.wake(id)
	}
	return err
}

func (s *Service) wake(id string) { s.config.Jobs.Wake(coordinator.Job{Kind: jobKind, Subject: id}) }
