package node

import (
	"context"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/api/webhook"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// ResultsLog names the logger that has a line for each finished game.
const ResultsLog = "results"

// announce tells the log, and any webhook, what happens. It adds the last result
// hooks, so that the failure of another does not repeat them.
func (n *Node) announce(s store.Store, reports *moderation.Inbox, receiver *webhook.Receiver) {
	if receiver != nil {
		n.Webhooks = webhook.New(webhook.Config{Receiver: receiver, Store: s, Jobs: n.jobs, Metrics: n.Metrics, Log: n.log})
		n.Webhooks.FollowGames(n.Lobby)
		n.Webhooks.FollowReports(reports)
		n.Webhooks.FollowTournaments(n.Tournaments())
	}
	results := n.log.Named(ResultsLog)
	n.Lobby.OnResult(func(_ context.Context, game stage.Summary, _ *stored.Settled) error {
		if game.Setup.GetLesson() == 0 {
			results.Info("game finished", zap.String("game", game.ID),
				zap.String("result", replay.Score(game.Result)), zap.String("termination", archive.Termination(game.Result)),
				zap.Uint32("turns", game.Turn), zap.Bool("rated", game.Setup.GetRated()))
		}
		return nil
	})
}
