package account

import (
	"context"
	"errors"
	"slices"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/player/friends"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// estate is what a player leaves behind once their profile has gone.
type estate struct {
	parts   *Departures
	id      string
	profile *stored.Profile
}

// settle passes the estate to an account or, with no heir, erases it. One whose
// heir has been deleted meanwhile is erased too.
func (e estate) settle(ctx context.Context, heir string) error {
	err := store.ErrNotFound
	if heir != "" {
		err = e.bequeath(ctx, heir)
	}
	if errors.Is(err, store.ErrNotFound) {
		err = e.erase(ctx)
	}
	if err == nil {
		err = e.dropReviews(ctx)
	}
	if err == nil {
		err = e.parts.Players.CleanUpAfter(ctx, e.id, e.profile)
	}
	return err
}

// bequeath also takes the heir off the lists of any friends whom it has now blocked.
func (e estate) bequeath(ctx context.Context, heir string) error {
	if err := e.parts.Players.Inherit(ctx, heir, e.id, e.profile); err != nil {
		return err
	}
	var blocked []string
	for _, other := range e.profile.GetBlocked() {
		blocked = append(blocked, other.Player())
	}
	return friends.New(e.parts.Players).Reconcile(ctx, heir, blocked...)
}

func (e estate) erase(ctx context.Context) error {
	for _, id := range append([]string{e.id}, e.profile.GetFormerIds()...) {
		if err := player.TombstonesIn(e.parts.Store).Raise(ctx, id); err != nil {
			return err
		}
		if err := e.parts.Erasures.add(ctx, id); err != nil {
			return err
		}
		if err := e.parts.Rooms.ReloadRoomsOf(ctx, id); err != nil {
			return err
		}
	}
	for _, game := range e.profile.GetImports() {
		if err := e.parts.Imports.Remove(ctx, game.GetId()); err != nil {
			return err
		}
	}
	opponents, err := e.dropSolitaryGames(ctx)
	if err != nil {
		return err
	}
	for _, opponent := range opponents {
		if _, err := e.parts.Players.RedactProfile(ctx, opponent); err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return e.parts.Devices.Vacate(ctx, e.id, e.profile)
}

// dropSolitaryGames deletes the logs that are nobody else's, and returns who has a share in the other games.
func (e estate) dropSolitaryGames(ctx context.Context) (opponents []string, _ error) {
	games := []string{e.profile.GetGame(), e.profile.GetParkedGame()}
	for _, game := range e.profile.GetHistory() {
		games, opponents = append(games, game.GetGame()), append(opponents, game.GetOpponent().Players()...)
	}
	for _, game := range distinct(games) {
		others, err := e.othersIn(ctx, game)
		if errors.Is(err, text.ErrNoGame) {
			err = e.drop(ctx, game)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		opponents = append(opponents, others...)
	}
	return distinct(opponents), nil
}

// othersIn returns the players of a game who have not been deleted, or text.ErrNoGame if that leaves none.
func (e estate) othersIn(ctx context.Context, game string) ([]string, error) {
	entries, err := e.parts.Store.Read(ctx, game)
	if err != nil {
		return nil, err
	}
	log, _ := room.Decode(entries) // a damaged one shows nobody a name, and must not hold up the rest
	err = player.TombstonesIn(e.parts.Store).Redact(ctx, log)
	return stored.PlayersIn(log), err
}

func (e estate) dropReviews(ctx context.Context) error {
	e.parts.Lobby.CloseReview(ctx, e.profile.GetReview())
	for _, review := range append([]*stored.OpenReview{e.profile.GetReview()}, e.profile.GetEarlierReviews()...) {
		if review != nil {
			if err := e.drop(ctx, review.GetGame()); err != nil {
				return err
			}
		}
	}
	return nil
}

// drop deletes a room's log, and any analysis under its name.
func (e estate) drop(ctx context.Context, room string) error {
	if err := store.Delete(ctx, e.parts.Store, stored.AnalysisKey(room)); err != nil {
		return err
	}
	return store.DropLog(ctx, e.parts.Store, room)
}

// distinct returns each id once, and not the empty one.
func distinct(ids []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return id == "" })
}
