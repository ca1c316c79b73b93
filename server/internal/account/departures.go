// Package account is what becomes of a player as a whole: signing in with the
// operator's accounts, carrying a history into one, downloading and deleting.
package account

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// DepartureJob is the kind of job whose step is [Departures.Step]. Its subject is a player's id.
	DepartureJob = "departure"
	// departureLife bounds a record whose job was never started, or can never finish.
	departureLife = 30 * 24 * time.Hour
	// settleWait is how soon a job looks again at a game whose result is on its way.
	settleWait = 50 * time.Millisecond
)

// errDeparted says that a departure has been finished meanwhile. Any profile is then that of an account that has come back.
var errDeparted = errors.New("the player has departed")

// Departures deletes players, and carries them into accounts. Either is a record
// in the store and a job, every part of which can be repeated on any node.
type Departures struct {
	Store   store.Store
	Players *player.Book
	Devices *player.Devices
	Imports *imports.Library
	Lobby   *lobby.Lobby
	Rooms   Rooms
	Jobs    *coordinator.Coordinator

	Erasures *Erasures
}

func departureKey(id string) string { return "departure/" + id }

func departureJob(id string) coordinator.Job { return coordinator.Job{Kind: DepartureJob, Subject: id} }

// Delete takes a player's profile out of use at once. The rest follows, whatever becomes of this node.
func (d *Departures) Delete(ctx context.Context, id string) error {
	if err := d.begin(ctx, id, ""); err != nil {
		return err
	}
	return d.detach(ctx, id)
}

// Carry has a player's history pass to an account, and the player then go.
func (d *Departures) Carry(ctx context.Context, id, account string) error {
	return d.begin(ctx, id, account)
}

// begin leaves alone a departure that has passed the point of no return.
func (d *Departures) begin(ctx context.Context, id, heir string) error {
	err := d.update(ctx, id, func(old *stored.Departure) (*stored.Departure, error) {
		if old.GetProfile() != nil {
			return old, nil
		}
		return &stored.Departure{Heir: heir}, nil
	})
	if err != nil {
		return err
	}
	return startJob(ctx, d.Jobs, departureJob(id))
}

// startJob wakes a job so that it outlives this node.
func startJob(ctx context.Context, jobs *coordinator.Coordinator, job coordinator.Job) error {
	err := jobs.Accept(ctx, job)
	if errors.Is(err, text.ErrPaused) { // another node has it
		jobs.Wake(job)
		return nil
	}
	return err
}

// detach moves the profile, if it is still there, into the record of its departure.
func (d *Departures) detach(ctx context.Context, id string) error {
	err := d.Players.Take(ctx, id, func(profile *stored.Profile) error {
		return d.update(ctx, id, func(departure *stored.Departure) (*stored.Departure, error) {
			if departure == nil {
				return nil, errDeparted
			}
			departure.Profile = profile
			return departure, nil
		})
	})
	if errors.Is(err, errDeparted) {
		return nil
	}
	return err
}

// Step implements coordinator.Step.
func (d *Departures) Step(ctx context.Context, id string) (again time.Duration, _ error) {
	departure, err := d.get(ctx, id)
	if departure == nil {
		return 0, err
	}
	if departure.GetHeir() != "" && departure.GetProfile() == nil { // the last result is carried too
		profile, err := d.Players.Get(ctx, id)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return 0, err
		}
		if settled, err := d.endGames(ctx, profile, id); !settled {
			return settleWait, err
		}
	}
	if err := d.detach(ctx, id); err != nil {
		return 0, err
	}
	if departure, err = d.get(ctx, id); departure == nil {
		return 0, err
	}
	if profile := departure.GetProfile(); profile != nil { // else it had expired
		if settled, err := d.endGames(ctx, profile, id); !settled {
			return settleWait, err
		}
		if err := (estate{d, id, profile}).settle(ctx, departure.GetHeir()); err != nil {
			return 0, err
		}
	}
	return 0, d.update(ctx, id, func(*stored.Departure) (*stored.Departure, error) { return nil, nil })
}

// endGames ends both of the games that a player can have unfinished.
func (d *Departures) endGames(ctx context.Context, profile *stored.Profile, id string) (settled bool, _ error) {
	if settled, err := endGame(ctx, d.Rooms, profile.GetGame(), id); !settled {
		return false, err
	}
	return endGame(ctx, d.Rooms, profile.GetParkedGame(), id)
}

// get returns nil if the player is not departing.
func (d *Departures) get(ctx context.Context, id string) (departure *stored.Departure, _ error) {
	err := d.update(ctx, id, func(held *stored.Departure) (*stored.Departure, error) {
		departure = held
		return held, nil
	})
	if err != nil {
		return nil, err
	}
	return departure, nil
}

// update is store.Update for a departure, with nil for none.
func (d *Departures) update(ctx context.Context, id string, change func(*stored.Departure) (*stored.Departure, error)) error {
	return store.Update(ctx, d.Store, departureKey(id), departureLife, func(old []byte) (_ []byte, err error) {
		var departure *stored.Departure
		if old != nil {
			departure = &stored.Departure{}
			if err := proto.Unmarshal(old, departure); err != nil {
				return nil, err
			}
		}
		if departure, err = change(departure); departure == nil {
			return nil, err
		}
		return proto.MarshalOptions{Deterministic: true}.MarshalAppend([]byte{}, departure)
	})
}
