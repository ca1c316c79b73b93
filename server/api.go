package server

import (
	"context"
	"net/url"

	"github.com/rollroom/rollroom/server/internal/api/receipts"
	"github.com/rollroom/rollroom/server/internal/api/rest"
	"github.com/rollroom/rollroom/server/internal/records/archive"
)

// newAPI gives each group of routes its services.
func (s *Server) newAPI() *rest.API {
	limits := s.config.Limits
	options := rest.Options{
		Keys: s.config.APIKeys,
		Limits: rest.Limits{
			RequestsPerMinute:      limits.RequestsPerMinute,
			KeyedRequestsPerMinute: limits.KeyedRequestsPerMinute,
			WrongKeysPerMinute:     limits.GuessesPerMinute,
		},
		Prefix:       (&url.URL{Path: s.links.prefix()}).EscapedPath(),
		Client:       s.client,
		AllowsOrigin: s.gateway.ListsOrigin,
		Log:          s.log,
	}
	return rest.New(options,
		rest.Live{Page: s.node.LivePage},
		rest.Players{Book: s.node.Players()},
		rest.Games{Finished: s.node.Finished, Players: s.node.Players()},
		rest.Export{Finished: s.node.Finished, Rules: s.repertoire.games},
		s.statusRoute(),
		rest.Moderation{Desk: s.node.Desk},
		rest.Maintenance{Announcements: s.node.Desk.Announcements()},
		rest.Tournaments{Service: s.node.Tournaments(), Lobby: s.node.Lobby, Variants: s.repertoire.variants, Receipts: receipts.In(s.storage.store)},
		rest.Schedules{Schedules: s.node.Tournaments().Schedules()},
		rest.Matches{
			Lobby: s.node.Lobby, Variants: s.repertoire.variants, Receipts: receipts.In(s.storage.store), Abort: s.node.Abort,
			Look: func(ctx context.Context, id string) (archive.Standing, error) {
				return archive.Look(ctx, s.node.Finished.Logs(), s.repertoire.games, id)
			},
		},
	)
}

func (s *Server) statusRoute() rest.Status {
	status := rest.Status{Survey: s.node.Survey}
	if s.node.Webhooks != nil {
		status.Webhooks = s.node.Webhooks.Backlog
	}
	if s.node.Finished.Moving() {
		status.Archive = s.node.Finished.Backlog
	}
	return status
}
