// Package rules runs an arena or a knockout on its stored state. It is pure: the
// time and new ids are passed in. A function that returns an error has changed nothing.
package rules

import (
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// How many may enter.
const (
	MaxArenaPlayers    = 2000
	MaxKnockoutPlayers = 64
)

// Why a tournament refuses.
var (
	ErrOver    = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.tournament_over")
	ErrStarted = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.tournament_started")
	ErrFull    = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.tournament_full")
	ErrTooFew  = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.tournament_few")
)

func isArena(t *stored.Tournament) bool { return t.GetHead().GetFormat() == stored.Arena }

func upcoming(t *stored.Tournament) bool { return t.GetHead().GetState() == stored.TournamentUpcoming }

func find(t *stored.Tournament, player string) int {
	return slices.IndexFunc(t.GetEntrants(), func(e *stored.Entrant) bool { return e.GetPlayer() == player })
}

// Join enters a player, or ends their pause. Their score stays.
func Join(t *stored.Tournament, who *stored.Occupant, now time.Time) error {
	at, closed, limit := find(t, who.Player()), !isArena(t) && !upcoming(t), MaxKnockoutPlayers
	if isArena(t) {
		limit = MaxArenaPlayers
	}
	switch {
	case t.GetHead().Over():
		return ErrOver
	case at >= 0:
		if entrant := t.Entrants[at]; entrant.Paused() && entrant.GetPause() != stored.Pause_PAUSE_KNOCKED_OUT {
			entrant.Pause, entrant.FreeUnixMs = stored.Pause_PAUSE_UNSPECIFIED, now.UnixMilli()
		}
		return nil
	case closed:
		return ErrStarted
	case len(t.GetEntrants()) >= limit:
		return ErrFull
	}
	t.Entrants = append(t.Entrants, &stored.Entrant{
		Player: who.Player(), Name: who.GetName(), Picture: who.GetPicture(), Rating: int32(who.GetRating().GetValue()), FreeUnixMs: now.UnixMilli(),
	})
	t.Head.Players = uint32(len(t.Entrants))
	return nil
}

// Pause stops a player being paired. A game in play still counts. Before the start it takes them off the list.
func Pause(t *stored.Tournament, player string, why stored.Pause) {
	switch at := find(t, player); {
	case at < 0 || t.GetHead().Over():
	case upcoming(t):
		t.Entrants = slices.Delete(t.Entrants, at, at+1)
		t.Head.Players = uint32(len(t.Entrants))
	case t.Entrants[at].GetPause() != stored.Pause_PAUSE_KNOCKED_OUT:
		t.Entrants[at].Pause = why
	}
}

// Erase takes a deleted player's id, name and picture out. Their results stay.
func Erase(t *stored.Tournament, player string) {
	Pause(t, player, stored.Pause_PAUSE_REMOVED)
	if at := find(t, player); at >= 0 {
		entrant := t.Entrants[at]
		entrant.Player, entrant.Name, entrant.Picture = "", text.New("seat.deleted").String(), ""
	}
	if t.GetHead().GetHost() == player {
		t.Head.Host = stored.NoPlayer
	}
}

// Start begins a tournament at a time, unless it has begun.
func Start(t *stored.Tournament, at time.Time) error {
	switch {
	case t.GetHead().Over():
		return ErrOver
	case !upcoming(t):
		return nil
	case !isArena(t) && len(t.GetEntrants()) < 2:
		return ErrTooFew
	}
	t.Head.State, t.Head.StartsUnixMs = stored.TournamentRunning, at.UnixMilli()
	if !isArena(t) {
		drawBracket(t)
	}
	return nil
}

// Cancel ends a tournament with no winner.
func Cancel(t *stored.Tournament, now time.Time) error {
	if t.GetHead().GetState() == stored.TournamentFinished {
		return ErrOver
	}
	end(t, stored.TournamentCancelled, now)
	return nil
}

// Finish ends a tournament with its standings as they are.
func Finish(t *stored.Tournament, now time.Time) { end(t, stored.TournamentFinished, now) }

func end(t *stored.Tournament, state stored.TournamentState, now time.Time) {
	if t.GetHead().Over() {
		return
	}
	for _, game := range t.GetPlaying() {
		game.Outcome = stored.GameOutcome_GAME_OUTCOME_VOID
		file(t, game, now)
	}
	t.Playing = nil
	t.Head.State, t.Head.EndedUnixMs = state, now.UnixMilli()
}

// pair adds a game, and counts its colours.
func pair(t *stored.Tournament, game *stored.TournamentGame) {
	white, black := t.Entrant(game.GetWhite()), t.Entrant(game.GetBlack())
	white.Whites++
	black.Whites--
	white.LastOpponent, black.LastOpponent = game.GetBlack(), game.GetWhite()
	t.Playing = append(t.Playing, game)
}
