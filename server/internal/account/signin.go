package account

import (
	"context"
	"errors"

	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/store"
)

// ErrDeleting says that an account cannot start afresh until its deletion is done, which takes a moment.
var ErrDeleting = errors.New("this account's data is being deleted")

// Gate lets the holders of credentials in.
type Gate struct {
	Credentials *credential.Checker
	Players     *player.Book
	Departures  *Departures
	Names       names.Policy
}

// Admit returns the account that a greeting's credential names, or an error of package
// credential. One that has lapsed passes only for a device that the account has signed in
// on, and that is coming back to its unfinished game: an unbroken socket would have played on.
func (g *Gate) Admit(ctx context.Context, jwt, device, game string) (credential.Account, error) {
	account, err := g.Credentials.Check(ctx, jwt)
	if err != nil || account.Lapse == nil {
		return account, err
	}
	if game == "" {
		return account, account.Lapse
	}
	id := player.AccountID(account.Subject)
	profile, err := g.Players.Get(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && (profile.GetGame() != game || !profile.IsOn(device, id)) {
		err = account.Lapse
	}
	return account, err
}

// Entry is an account on a device.
type Entry struct {
	player.Identity
	Opened   bool // it had no profile until now
	Reopened bool // as it had deleted the one before
}

// Enter signs an admitted account in on a device, and makes its profile if it has none.
func (g *Gate) Enter(ctx context.Context, account credential.Account, device string) (entry Entry, err error) {
	id := player.AccountID(account.Subject)
	entry.Device, entry.Player = device, id
	if entry.Profile, err = g.Players.SignIn(ctx, id, device); !errors.Is(err, store.ErrNotFound) {
		return entry, err
	}
	if departure, err := g.Departures.get(ctx, id); err != nil {
		return entry, err
	} else if departure != nil {
		g.Departures.Jobs.Wake(departureJob(id)) // in case the store has lost it
		return entry, ErrDeleting
	}
	name, _ := g.Names.Check(names.Salvage(account.Name)) // one that is refused is made up
	if entry.Reopened, err = g.Players.OpenAccount(ctx, id, name); err != nil {
		return entry, err
	}
	entry.Opened = true
	entry.Profile, err = g.Players.SignIn(ctx, id, device)
	return entry, err
}
