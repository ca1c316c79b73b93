package tournament

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// remindEvery is how often a game in play is looked for and its players told of it,
// as the store can lose a write and a node a nudge.
const remindEvery = 10 * time.Second

var errPlayerGone = errors.New("a player has been deleted")

// telling is when a game's players were last told of it. The time is zero if that failed.
type telling struct {
	players []string
	at      time.Time
}

// startGames sees that each pairing has its game, and that its players know.
func (s *Service) startGames(ctx context.Context, r *run, t *stored.Tournament) error {
	var due []*stored.TournamentGame
	ended := maps.Clone(r.told)
	for _, game := range t.GetPlaying() {
		if delete(ended, game.GetId()); time.Since(r.told[game.GetId()].at) >= remindEvery {
			due = append(due, game)
		}
	}
	var mu sync.Mutex
	started := each(due, func(game *stored.TournamentGame) error {
		told := telling{players: []string{t.Entrant(game.GetWhite()).GetPlayer(), t.Entrant(game.GetBlack()).GetPlayer()}}
		err := s.startGame(ctx, t, game.GetId(), told.players)
		if err == nil {
			told.at = time.Now()
		}
		mu.Lock()
		defer mu.Unlock()
		r.told[game.GetId()] = told
		return err
	})
	// A reminder may have crossed a game's end.
	cleared := each(slices.Collect(maps.Keys(ended)), func(game string) error { return s.clearGame(ctx, game, ended[game].players) })
	if cleared == nil {
		maps.DeleteFunc(r.told, func(game string, _ telling) bool { return ended[game].players != nil })
	}
	return errors.Join(started, cleared)
}

// startGame takes White, then Black.
func (s *Service) startGame(ctx context.Context, t *stored.Tournament, game string, players []string) error {
	err := s.config.Lobby.StartPairing(ctx, game, func() (stage.Draft, error) {
		white, whiteErr := s.occupant(ctx, players[0])
		black, blackErr := s.occupant(ctx, players[1])
		return stage.Draft{Setup: t.GetSetup(), White: white, Black: black}, errors.Join(whiteErr, blackErr)
	})
	if errors.Is(err, errPlayerGone) {
		return s.record(ctx, t.GetHead().GetId(), rules.Result{Game: game, Outcome: stored.GameOutcome_GAME_OUTCOME_VOID})
	}
	for _, who := range players {
		if err == nil {
			err = s.tell(ctx, who, func(p *stored.Profile) { p.TournamentGame = game })
		}
	}
	return err
}

func (s *Service) occupant(ctx context.Context, who string) (*stored.Occupant, error) {
	profile, err := s.config.Players.Get(ctx, who)
	if errors.Is(err, store.ErrNotFound) {
		return nil, errPlayerGone
	}
	return player.Occupant(who, profile), err
}

func (s *Service) clearGame(ctx context.Context, game string, players []string) error {
	for _, who := range players {
		_, err := s.config.Players.Update(ctx, who, func(p *stored.Profile) {
			if p.GetTournamentGame() == game {
				p.TournamentGame = ""
			}
		})
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// score is the lobby.Hook that counts a tournament's game.
func (s *Service) score(ctx context.Context, game stage.Summary, _ *stored.Settled) error {
	id := game.Setup.GetTournament()
	if id == "" {
		return nil
	}
	if err := s.record(ctx, id, resultOf(game)); err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	return s.clearGame(ctx, game.ID, []string{game.White.Player(), game.Black.Player()})
}

func (s *Service) record(ctx context.Context, id string, result rules.Result) error {
	return s.change(ctx, id, func(t *stored.Tournament) error {
		rules.Record(t, result, time.Now())
		return nil
	})
}

func resultOf(game stage.Summary) rules.Result {
	result := rules.Result{Game: game.ID, At: game.EndedAt}
	winner, ending, idle := game.Result.GetWinner(), game.Result.GetEnding(), game.Result.GetNeverPlayed()
	switch {
	case idle != pb.Side_SIDE_UNSPECIFIED && game.Turn <= 1 && len(game.Absent) == 2:
		result.Outcome = stored.GameOutcome_GAME_OUTCOME_DESERTED
		return result
	case winner == pb.Side_SIDE_WHITE || idle == pb.Side_SIDE_BLACK:
		result.Outcome = stored.GameOutcome_GAME_OUTCOME_WHITE_WON
	case winner == pb.Side_SIDE_BLACK || idle == pb.Side_SIDE_WHITE:
		result.Outcome = stored.GameOutcome_GAME_OUTCOME_BLACK_WON
	case ending == pb.Ending_ENDING_ABORTED:
		result.Outcome = stored.GameOutcome_GAME_OUTCOME_VOID
		return result
	default:
		result.Outcome = stored.GameOutcome_GAME_OUTCOME_DRAWN
		return result
	}
	result.Forfeit = ending == pb.Ending_ENDING_ABORTED || ending == pb.Ending_ENDING_ABANDONED
	return result
}
