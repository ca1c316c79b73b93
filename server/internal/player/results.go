package player

import (
	"context"
	"errors"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Record enters a finished game in its players' profiles. The entry in the
// history and the new rating are one write, so doing it again changes nothing.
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
	return find(profile, game.ID).GetRatingChange(), err
}

// recorded reports whether a game is in the history, or so old that it has left it.
func recorded(p *stored.Profile, game stage.Summary) bool {
	history := p.GetHistory()
	return find(p, game.ID) != nil || len(history) == stored.MaxHistory && game.EndedAt.UnixMilli() < history[stored.MaxHistory-1].GetUnixMs()
}

func find(p *stored.Profile, game string) *stored.Finished {
	for _, finished := range p.GetHistory() {
		if finished.GetGame() == game {
			return finished
		}
	}
	return nil
}

func finish(p *stored.Profile, game stage.Summary, side pb.Side, opponent *stored.Occupant) {
	finished := &stored.Finished{
		Game:     game.ID,
		UnixMs:   game.EndedAt.UnixMilli(),
		Mode:     game.Setup.GetMode(),
		Side:     side,
		Opponent: &stored.Occupant{Device: opponent.Owner(), Name: opponent.GetName(), Picture: opponent.GetPicture(), Bot: opponent.GetBot()},
		Result:   game.Result,
		Points:   game.Points,
		Variant:  game.Setup.GetVariant().GetName(),

		Partnered: game.White.GetCredited() != "" || game.Black.GetCredited() != "",
	}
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
