package table

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Lobby is the server beyond a table. Any call may be repeated, on any node, and
// must then change nothing and answer as before.
type Lobby interface {
	// Invite offers the open seat of a game, created at that time, to game.Invited,
	// and each booked seat to the player whom it names.
	Invite(ctx context.Context, game stage.Summary, createdAt time.Time) error
	// Withdraw takes that offer back.
	Withdraw(ctx context.Context, game stage.Summary) error
	// Started carries out the consequences of a game's start, if HeedsStarts.
	Started(ctx context.Context, game stage.Summary, at time.Time) error
	HeedsStarts() bool
	// Settle carries out the consequences of a result.
	Settle(ctx context.Context, game stage.Summary) (*stored.Settled, error)
	// Rematch creates the game that follows this one, and returns its id.
	Rematch(ctx context.Context, game stage.Summary) (string, error)
}

// step is one of the errands that have an order. They share a job's name and so run in
// turn: an invitation never arrives after its withdrawal, nor a start after its result.
type step uint32

const (
	noStep step = iota
	inviting
	withdrawing
	starting
	settling
)

// errands is what a table has its lobby do. Each follows from the log, so a
// table that is loaded again takes up whatever was left undone.
type errands struct {
	match   *match
	surface *stage.Surface
	offers  *offers
	painter *painter
	lobby   Lobby

	done       step // the last one in this load
	started    bool // the lobby has been told, in this load
	settled    *stored.Settled
	next       stage.NextGame
	turnedDown bool // the invitation was declined
}

func (e *errands) dueStep() step {
	due, invited := noStep, e.match.created.GetInvited()
	switch {
	case e.settled != nil:
	case e.startDue():
		return starting
	case e.match.result != nil:
		return settling
	case invited == "" && len(e.match.booking().Players()) == 0:
	case !e.match.underWay():
		due = inviting
	case e.match.sideOf(invited) == games.Nobody:
		due = withdrawing
	}
	if due == e.done {
		return noStep
	}
	return due
}

func (e *errands) startDue() bool {
	return !e.started && e.lobby != nil && e.lobby.HeedsStarts() && !e.match.startedAt.IsZero() && !e.match.lesson()
}

func (e *errands) rematchDue() bool { return e.offers.rematch && e.next.ID == "" }

// busy is false for a rematch that a full server has refused, as its room would keep the server full.
func (e *errands) busy() bool {
	return e.dueStep() != noStep || e.rematchDue() && (e.next.Refusal == nil || e.next.Refusal.GetReason() == pb.Reason_REASON_PAUSED)
}

func (e *errands) jobs() (jobs []reducer.Job) {
	if e.lobby == nil {
		return nil
	}
	switch due := e.dueStep(); due {
	case noStep:
	case inviting, withdrawing:
		jobs = append(jobs, e.invitationJob(due))
	case starting:
		jobs = append(jobs, e.startJob())
	case settling:
		jobs = append(jobs, e.settleJob())
	}
	if e.rematchDue() {
		jobs = append(jobs, e.rematchJob())
	}
	return jobs
}

func (e *errands) invitationJob(due step) reducer.Job {
	lobby, game, createdAt := e.lobby, e.painter.summary(), e.match.createdAt
	return reducer.Job{Name: "profiles", Version: uint32(due), Do: func(ctx context.Context, _ reducer.Mind) (_ reducer.Answer, err error) {
		if due == inviting {
			err = lobby.Invite(ctx, game, createdAt)
		} else {
			err = lobby.Withdraw(ctx, game)
		}
		if err != nil {
			return nil, err
		}
		return func(time.Time) []*stored.Event {
			e.done = due
			return nil
		}, nil
	}}
}

func (e *errands) startJob() reducer.Job {
	lobby, game, at := e.lobby, e.painter.summary(), e.match.startedAt
	return reducer.Job{Name: "profiles", Version: uint32(starting), Do: func(ctx context.Context, _ reducer.Mind) (reducer.Answer, error) {
		if err := lobby.Started(ctx, game, at); err != nil {
			return nil, err
		}
		return func(time.Time) []*stored.Event {
			e.started = true
			return nil
		}, nil
	}}
}

func (e *errands) settleJob() reducer.Job {
	lobby, game := e.lobby, e.painter.summary()
	return reducer.Job{Name: "profiles", Version: uint32(settling), Do: func(ctx context.Context, _ reducer.Mind) (reducer.Answer, error) {
		settled, err := lobby.Settle(ctx, game)
		if err != nil {
			return nil, err
		}
		return func(now time.Time) []*stored.Event {
			if e.settled != nil {
				return nil
			}
			return []*stored.Event{{UnixMs: now.UnixMilli(), Kind: &stored.Event_Settled{Settled: settled}}}
		}, nil
	}}
}

func (e *errands) rematchJob() reducer.Job {
	lobby, game := e.lobby, e.painter.summary()
	return reducer.Job{Name: "rematch", Do: func(ctx context.Context, _ reducer.Mind) (reducer.Answer, error) {
		id, err := lobby.Rematch(ctx, game)
		next := stage.NextGame{ID: id}
		if err != nil {
			refusal, _ := text.RefusalOf(err)
			next = stage.NextGame{Refusal: refusal}
		}
		return func(time.Time) []*stored.Event {
			if next.ID != "" || !proto.Equal(next.Refusal, e.next.Refusal) {
				e.next = next
				e.surface.Redraw()
			}
			return nil
		}, err
	}}
}

func (e *errands) aftermath() stage.Aftermath {
	aftermath := stage.Aftermath{Settled: e.settled, Rematch: e.offers.rematch, TurnedDown: e.turnedDown}
	if aftermath.Rematch {
		aftermath.Next = new(e.next)
	}
	return aftermath
}
