package player

import (
	"context"
	"errors"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/ladder"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Record enters a finished game in its players' profiles. The entry in the
// history, the new rating and the ladder are one write, so doing it again changes nothing.
func (b *Book) Record(ctx context.Context, game stage.Summary) (*stored.Settled, error) {
	white, err := b.record(ctx, game, games.White, game.White, game.Black)
	if err != nil {
		return nil, err
	}
	black, err := b.record(ctx, game, games.Black, game.Black, game.White)
	return &stored.Settled{WhiteChange: white, BlackChange: black}, err
}

func (b *Book) record(ctx context.Context, game stage.Summary, side pb.Side, own, opponent *stored.Occupant) (change int32, _ error) {
	player := own.Owner()
	if player == "" {
		return 0, nil
	}
	counts := game.Result.GetEnding() != pb.Ending_ENDING_ABORTED && game.Setup.GetLesson() == 0
	profile, err := b.Change(ctx, player, func(p *stored.Profile) {
		if p.GetGame() == game.ID {
			p.Game = ""
			if game.Setup.GetMode() == pb.Mode_MODE_ONLINE && slices.Contains(game.Absent, player) {
				p.UnseenGame = game.ID
			}
		}
		if p.GetParkedGame() == game.ID {
			p.ParkedGame = ""
		}
		if counts && !recorded(p, game) {
			finish(p, game, side, opponent)
		}
	})
	if errors.Is(err, store.ErrNotFound) {
		return 0, nil // it has deleted its data
	} else if err != nil {
		return 0, err
	}
	if counts && game.Setup.GetRated() {
		err = b.rank(ctx, player, profile)
	}
	return profile.InHistory(game.ID).GetRatingChange(), err
}

// recorded reports whether a game is in the history, or so old that it has left it.
func recorded(p *stored.Profile, game stage.Summary) bool {
	oldest := p.OldestInHistory()
	return p.InHistory(game.ID) != nil || oldest != nil && game.EndedAt.UnixMilli() < oldest.GetUnixMs()
}

func finish(p *stored.Profile, game stage.Summary, side pb.Side, opponent *stored.Occupant) {
	entry := &stored.Entry{
		Id: game.ID, UnixMs: game.EndedAt.UnixMilli(), Setup: game.Setup, White: game.White, Black: game.Black, Result: game.Result, Points: game.Points,
	}
	finished := entry.SeenFrom(side)
	if game.Setup.GetRated() {
		after, discount := rating.AfterPlaying(p.GetRating(), game.EndedAt, rating.Played{
			Game:   rating.Game{Opponent: opponent.GetRating(), Score: score(game.Result, side)},
			Turns:  game.Turn,
			Repeat: meet(p, opponent.Player(), game.EndedAt),
		})
		finished.RatingChange = new(after.Rounded() - p.GetRating().Rounded())
		p.RatingTrail = p.Trail()
		p.RatingTrail.Add(after.Rounded())
		p.Rating, finished.Discount = after, discount
	}
	if friend := p.Friend(opponent.Player()); friend.GetBond() == stored.Bond_BOND_MUTUAL {
		friend.Count(finished)
	}
	p.Ladder = ladder.Of(p) // before the history has this game, as that cannot tell whether it counts
	if ladder.Fair(game) {
		p.Ladder = ladder.After(p.GetLadder(), finished)
	}
	p.SetHistory(slices.Insert(p.History, 0, finished))
}

func score(result *pb.Result, side pb.Side) float64 {
	switch result.GetWinner() {
	case side:
		return 1
	case games.Nobody:
		return 0.5
	default:
		return 0
	}
}
