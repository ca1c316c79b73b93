package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// The limits of a plan.
const (
	MaxNameLength = 60
	MinDuration   = time.Second
	MaxDuration   = 12 * time.Hour
	MaxNotice     = 31 * 24 * time.Hour
	// StartPatience is how long a tournament waits for its host to start it, and a
	// knockout past its time for a second player. Then it is cancelled.
	StartPatience = 6 * time.Hour

	// longestLife is more than any tournament takes from its creation to its end.
	longestLife = MaxNotice + 7*24*time.Hour
)

// ErrPlan is wrapped by each error that says what is wrong with a plan.
var ErrPlan = errors.New("the tournament cannot be held")

// Plan asks for a tournament.
type Plan struct {
	// ID makes Create repeatable. It comes from lobby.IDOf or lobby.NewID; if empty, it is new.
	ID     string
	Name   string
	Format stored.TournamentFormat
	// StartsAt is zero for a tournament that its host starts. A time in the past means now.
	StartsAt time.Time
	// Duration is an arena's. A knockout takes as long as it needs.
	Duration time.Duration
	// Setup is each game's, with its broadcast delay. With no clock it gets 5+3, as no game may last for ever.
	Setup *stored.Setup
	// Host is a player's id, or Operator. A host plays only if they Join.
	Host   string
	Public bool
}

// Check returns an ErrPlan, or the refusal of the plan's setup.
func (s *Service) Check(plan Plan) error {
	switch {
	case plan.ID != "" && !lobby.IsID(plan.ID):
		return fmt.Errorf("%w: its id is malformed", ErrPlan)
	case plan.Format != stored.Arena && plan.Format != stored.Knockout:
		return fmt.Errorf("%w: its format must be arena or knockout", ErrPlan)
	case !utf8.ValidString(plan.Name) || utf8.RuneCountInString(plan.Name) > MaxNameLength || strings.ContainsFunc(plan.Name, unicode.IsControl):
		return fmt.Errorf("%w: its name must be one line of up to %d characters", ErrPlan, MaxNameLength)
	case plan.Format == stored.Arena && (plan.Duration < MinDuration || plan.Duration > MaxDuration):
		return fmt.Errorf("%w: an arena lasts from %.0f to %.0f seconds", ErrPlan, MinDuration.Seconds(), MaxDuration.Seconds())
	case time.Until(plan.StartsAt) > MaxNotice:
		return fmt.Errorf("%w: it must start within %.0f days", ErrPlan, MaxNotice.Hours()/24)
	}
	return s.config.Lobby.Check(plan.gameSetup())
}

func (p Plan) gameSetup() *stored.Setup {
	setup := proto.CloneOf(cmp.Or(p.Setup, &stored.Setup{}))
	setup.Mode, setup.Tournament = pb.Mode_MODE_ONLINE, p.ID
	if setup.GetTimeControl().GetInitialSeconds() == 0 && setup.GetTimeControl().GetIncrementSeconds() == 0 {
		setup.TimeControl = &pb.TimeControl{InitialSeconds: 300, IncrementSeconds: 3}
	}
	return setup
}

func (p Plan) tournament(code string, now time.Time) *stored.Tournament {
	setup := p.gameSetup()
	head := &stored.TournamentHead{
		Id: p.ID, Code: code, Name: p.Name, Format: p.Format, State: stored.TournamentUpcoming, Host: p.Host, Public: p.Public,
		CreatedUnixMs: now.UnixMilli(), TimeControl: setup.GetTimeControl(), Variant: setup.GetVariant().GetName(),
	}
	if !p.StartsAt.IsZero() {
		head.StartsUnixMs = max(p.StartsAt.UnixMilli(), now.UnixMilli())
	}
	if p.Format == stored.Arena {
		head.Seconds = uint32(p.Duration / time.Second)
		if head.GetStartsUnixMs() == now.UnixMilli() {
			head.State = stored.TournamentRunning
		}
	}
	return &stored.Tournament{Format: format, Head: head, Setup: setup}
}

// Create stores a tournament, or returns the one that has the plan's id.
func (s *Service) Create(ctx context.Context, plan Plan) (*standings.Snapshot, error) {
	plan.ID = cmp.Or(plan.ID, lobby.NewID())
	if err := s.Check(plan); err != nil {
		return nil, err
	}
	defer s.wake(plan.ID) // which also clears up after a failure
	if existing, err := s.Get(ctx, plan.ID); !errors.Is(err, ErrNotFound) {
		return existing, err
	}
	if plan.Host != Operator {
		if _, err := s.config.Players.Update(ctx, plan.Host, func(p *stored.Profile) { remember(p, plan.ID) }); err != nil {
			return nil, err
		}
	}
	code, err := s.config.Lobby.TournamentCode(ctx, plan.ID, longestLife)
	if err != nil {
		return nil, err
	}
	t := plan.tournament(code, time.Now())
	if err = s.directory.add(ctx, t.GetHead()); err != nil {
		_ = s.config.Lobby.ReleaseTournamentCode(ctx, plan.ID, code) // else it expires
		return nil, err
	}
	if err = s.ledger.create(ctx, t); errors.Is(err, store.ErrConflict) { // another caller has won
		err = s.config.Lobby.ReleaseTournamentCode(ctx, plan.ID, code)
	}
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, plan.ID)
}
