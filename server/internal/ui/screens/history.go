package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[History]("history", ui.InMenus, "The player's finished games, record and rating.")
}

// History lists the newest game first. It holds one stretch at a time, and the arrows lead on to the next.
type History struct{ Stretch int }

// Feed implements ui.Fed.
func (h History) Feed(*ui.Context) ui.Feed { return ui.OlderGames{Stretch: h.Stretch} }

// stretch returns the games to list, and if they cannot be had yet, why.
func (h History) stretch(c *ui.Context) (_ ui.Stretch, missing text.Text) {
	read := ui.Read(c, ui.OlderGames{Stretch: h.Stretch})
	switch own := c.Profile.GetHistory(); {
	case len(own) < ui.StretchLength && h.Stretch == 0:
		return ui.Stretch{Games: own}, missing
	case len(own) < ui.StretchLength:
		return ui.Stretch{}, missing
	case h.Stretch == 0: // in doubt, the next page will tell
		return ui.Stretch{Games: own, More: read == nil || read.Away || read.More}, missing
	case read == nil:
		return ui.Stretch{}, say("history.loading")
	case read.Away:
		return *read, say("history.away")
	default:
		return *read, missing
	}
}

// Page implements ui.Screen.
func (h History) Page(c *ui.Context) ui.Page {
	stretch, missing := h.stretch(c)
	p := ui.Page{Title: say("history.title"), PagesBefore: h.Stretch * pagesOf(ui.StretchLength)}
	if stretch.More { // the record also counts games that have expired, so this may be too many
		p.PagesAfter = max(pagesOf(c.Profile.GetEarlierGames().Games()-h.Stretch*ui.StretchLength), 1)
	}
	for _, game := range stretch.Games {
		p.Add(historyRow(c, game))
	}
	if len(p.Rows) == 0 && h.Stretch == 0 {
		p.Say(say("history.none"))
	} else if len(p.Rows) == 0 {
		if missing.IsZero() {
			missing = say("history.no_older")
		}
		// It takes the key of the focused row, so that the focus is there once the games come.
		row := ui.Row{Key: c.Stack.Top().Row, Label: missing}
		if stretch.Away {
			row.Detail = say("history.away.detail")
		}
		p.Rows, p.Prompt = []ui.Row{row}, say("prompt.pages")
	}
	describeCareer(c.Profile, &p)
	return p
}

func pagesOf(rows int) int { return (rows + ui.RowsPerPage - 1) / ui.RowsPerPage }

func historyRow(c *ui.Context, game *stored.Finished) ui.Row {
	row := ui.Row{Key: game.GetGame(), Label: outcome(game, plottedNameBytes), Detail: ago(c, game.GetUnixMs()), Choose: ui.Open(Finished{Game: game.GetGame()})}
	if game.RatingChange != nil {
		row.Value = say("history.change", signed(game.GetRatingChange()))
	} else if game.GetVariant() != "" {
		row.Label = outcome(game, pairedNameBytes)
		row.Detail = say("history.variant", clip(game.GetVariant(), pairedNameBytes), row.Detail)
	}
	return row
}

// Key implements ui.KeyTaker, for the arrows that leave the stretch. At the very end a new press leads back to the start.
func (h History) Key(c *ui.Context, key ui.Key) (_ ui.Effect, taken bool) {
	stretch, missing := h.stretch(c)
	count := len(stretch.Games)
	at := max(slices.IndexFunc(stretch.Games, func(g *stored.Finished) bool { return g.GetGame() == c.Stack.Top().Row }), 0)
	older := key.Button == pb.Button_BUTTON_DOWN && at >= count-1 || key.Button == pb.Button_BUTTON_RIGHT && pagesOf(at+1) >= pagesOf(count)
	switch newer := h.Stretch > 0; {
	case newer && key.Button == pb.Button_BUTTON_UP && at == 0:
		h.turn(c, h.Stretch-1, ui.LastRow)
	case newer && key.Button == pb.Button_BUTTON_LEFT && at < ui.RowsPerPage:
		h.turn(c, h.Stretch-1, ui.LastPage)
	case older && stretch.More:
		h.turn(c, h.Stretch+1, "")
	case older && newer && missing.IsZero() && !key.Repeat:
		h.turn(c, 0, "")
	default:
		return nil, false
	}
	return nil, true
}

func (History) turn(c *ui.Context, stretch int, row string) {
	ui.Become(History{stretch}).Focusing(row)(c)
}

// whyNoGame explains why a game that was in the history is not at hand.
func whyNoGame(c *ui.Context) text.Text {
	history, _ := ui.Find[History](c.Stack)
	if _, missing := history.stretch(c); !missing.IsZero() {
		return missing
	}
	return say("finished.gone")
}
