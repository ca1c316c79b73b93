package server

import (
	"net/url"

	"github.com/rollroom/rollroom/server/internal/api/rest"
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
		rest.Moderation{Desk: s.node.Desk},
	)
}
