package download

import (
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/picture"
	"github.com/rollroom/rollroom/server/internal/support/limit"
)

// The limits on previews in the app's page, which beyond them is served without one.
const (
	previewsPerMinute = 60 // for an address
	maxPreviewTime    = 500 * time.Millisecond
)

var (
	//go:embed preview.html
	previewSource string
	previewTags   = template.Must(template.New("preview").Parse(previewSource))

	// unfurler matches the programs that make previews of links. Most accept "*/*", which otherwise gets JSON.
	unfurler = regexp.MustCompile(`(?i)facebookexternalhit|twitterbot|slackbot|discordbot|telegrambot|whatsapp|linkedinbot|` +
		`mastodon|bluesky|redditbot|skypeuripreview|pinterest|embedly|iframely|synapse|mattermost`)
)

// preview returns the Open Graph and Twitter tags of a game whose page is at an address.
func preview(game summary, address string) template.HTML {
	var tags strings.Builder
	_ = previewTags.Execute(&tags, map[string]any{ // Writing to memory cannot fail.
		"Game": game, "Address": address, "Width": picture.StillWidth, "Height": picture.StillHeight,
	})
	return template.HTML(tags.String())
}

// Previews returns what to add to the head of the app's page: tags, if its link watches or reviews a finished game.
func (h Handler) Previews() func(*http.Request) template.HTML {
	requests := limit.Per(previewsPerMinute, time.Minute)
	return func(r *http.Request) template.HTML {
		id := cmp.Or(r.URL.Query().Get("watch"), r.URL.Query().Get("review"))
		address, baseURL := h.Client(r)
		if id == "" || !requests.Allow(address) {
			return ""
		}
		ctx, cancel := context.WithTimeout(r.Context(), maxPreviewTime)
		defer cancel()
		game, err := h.Load(ctx, id)
		if err != nil {
			return ""
		}
		return preview(summarise(id, game), baseURL+"/games/"+id)
	}
}
