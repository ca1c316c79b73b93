package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// languageSetting names each language in its own words, so that anyone can find theirs.
func languageSetting(c *ui.Context) ui.Row {
	choices := []choice[string]{{"", say("setting.language.automatic")}}
	for _, language := range c.Site.Languages.All() {
		choices = append(choices, choice[string]{language.Tag(), say("setting.language.named", language.Name())})
	}
	return setting(c, "setting.language", func(s *stored.Settings) *string { return &s.Language }, choices)
}
