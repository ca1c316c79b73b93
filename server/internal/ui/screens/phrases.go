package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Phrases]("phrases", ui.OverMatch, "The fixed phrases that can be sent to an opponent.")
}

var phraseKeys = [stage.LastPhrase + 1]string{
	stage.GoodLuck: "phrase.good_luck",
	stage.NiceMove: "phrase.nice_move",
	stage.Unlucky:  "phrase.unlucky",
	stage.Oops:     "phrase.oops",
	stage.GoodGame: "phrase.good_game",
	stage.Thanks:   "phrase.thanks",
}

// Phrases sends one and closes.
type Phrases struct{}

// Page implements ui.Screen.
func (Phrases) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("phrases.open")}
	if c.Game.Scene.Result != nil {
		p.Start = phraseKeys[stage.GoodGame]
	}
	for phrase := stage.GoodLuck; phrase <= stage.LastPhrase && onSpeakingTerms(c); phrase++ {
		p.Add(ui.Item(phraseKeys[phrase], ui.Order(stage.Command{Verb: stage.Say, Option: int(phrase)}).Then(closePhrases)))
	}
	p.Add(muteSetting(c))
	return p
}

// closePhrases goes back to the result, or else to the board.
func closePhrases(c *ui.Context) ui.Effect {
	switch {
	case !ui.IsTop[Phrases](c.Stack): // something has opened by itself meanwhile
		return nil
	case ui.Has[Result](c.Stack):
		return ui.Close(c)
	default:
		return playOn(c)
	}
}

func muteSetting(c *ui.Context) ui.Row {
	return toggle(c, "setting.mute_phrases", func(s *stored.Settings) *bool { return &s.MutePhrases })
}

// opponentOf returns the other player in the viewer's online game, or "".
func opponentOf(g *ui.Game) string {
	if g == nil || g.Mode() != pb.Mode_MODE_ONLINE || !g.Seated() || g.Reviewing() {
		return ""
	}
	return g.Scene.Seat(games.Other(g.Side())).Player
}

func blocksOpponent(c *ui.Context) bool {
	return len(c.Profile.GetBlocked()) > 0 && c.Profile.Blocks(opponentOf(c.Game))
}

func onSpeakingTerms(c *ui.Context) bool { return opponentOf(c.Game) != "" && !blocksOpponent(c) }

func phrasesRow(c *ui.Context) []ui.Row {
	if !onSpeakingTerms(c) {
		return nil
	}
	return []ui.Row{ui.Item("phrases.open", ui.Open(Phrases{}))}
}

// phrasesSaid returns what the viewer has just said, then what the opponent has. Spectators are shown neither.
func phrasesSaid(c *ui.Context) (lines []text.Text) {
	if !onSpeakingTerms(c) {
		return nil
	}
	g := c.Game
	known := func(phrase stage.Phrase) bool { return phrase != 0 && phrase <= stage.LastPhrase }
	if own := g.Scene.Seat(g.Side()).Said; known(own) {
		lines = append(lines, say("phrases.sent", say(phraseKeys[own])))
	}
	if theirs := g.Scene.Seat(games.Other(g.Side())).Said; known(theirs) && !c.Profile.GetSettings().GetMutePhrases() {
		lines = append(lines, say("phrases.heard", say(phraseKeys[theirs])))
	}
	return lines
}
