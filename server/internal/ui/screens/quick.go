package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Quick]("quick", ui.InMenus, "The clocks of a quick match, and who waits at each.")
}

// Quick starts the search for a game against a stranger.
type Quick struct {
	Variant string // its id, or empty for Dice Chess
}

// Feed implements ui.Fed.
func (Quick) Feed(c *ui.Context) ui.Feed {
	if !ui.IsTop[Quick](c.Stack) {
		return nil
	}
	return ui.Seekers{}
}

// Page implements ui.Screen.
func (q Quick) Page(c *ui.Context) ui.Page {
	q.Variant = c.Site.Variants.Find(q.Variant).GetId()
	p := ui.Page{Title: say("quick.title")}
	if q.Variant == "" {
		p.Say(say("quick.rating", ratingText(c.Profile.GetRating())))
	} else {
		p.Say(say("quick.unrated"))
	}
	for _, control := range timeControls {
		row := ui.Row{
			Label:  say("quick.*", control.GetInitialSeconds()/60).Member(controlName(control)),
			Value:  controlText(control),
			Detail: say("quick.detail", control.GetIncrementSeconds()),
			Choose: seek(controlName(control), q.Variant),
		}
		if waiting := q.waitingAt(c, control); !waiting.IsZero() {
			row.Value = say("clock.control#waiting", waiting, controlName(control))
		}
		if p.Add(row); control == usualControl {
			p.Start = row.ID()
		}
	}
	anyClock := ui.Entry("quick.any", seek(anyControl, q.Variant))
	anyClock.Value = q.waitingAt(c, nil)
	p.Add(anyClock)
	if len(c.Site.Variants) > 0 {
		p.Add(q.gameRow(c))
	}
	p.Add(toggle(c, "setting.allow_bots", func(s *stored.Settings) *bool { return &s.AllowBots }))
	return p
}

func (Quick) withGame(_ *ui.Context, id string) ui.Screen { return Quick{id} }

// waitingAt says who waits at a clock, or nothing. People come first, and bots count only if they are allowed.
func (q Quick) waitingAt(c *ui.Context, control *pb.TimeControl) text.Text {
	for _, line := range ui.Read(c, ui.Seekers{}) {
		switch {
		case line.GetVariant() != q.Variant || !sameControl(line.GetControl(), control):
		case line.GetPeople() > 0:
			return say("quick.waiting", line.GetPeople())
		case line.GetBots() > 0 && c.Profile.GetSettings().GetAllowBots():
			return say("quick.waiting#bots", line.GetBots())
		}
	}
	return text.Text{}
}

// gameRow steps through Dice Chess and the variants.
func (q Quick) gameRow(c *ui.Context) ui.Row {
	offered := append([]*stored.Variant{nil}, c.Site.Variants...)
	at := slices.IndexFunc(offered, func(v *stored.Variant) bool { return v.GetId() == q.Variant })
	row := ui.Entry("quick.game", nil)
	row.Value = gameName(offered[at].GetName())
	row.Step = func(by int) ui.Action { return ui.Become(Quick{offered[ui.Move(at, by, len(offered), false)].GetId()}) }
	if !ui.Has[Variant](c.Stack) { // Back leads to the list from there
		row.Choose = pickFromList(c)
	}
	elsewhere := 0
	for _, line := range ui.Read(c, ui.Seekers{}) {
		if line.GetVariant() != q.Variant {
			elsewhere += int(line.GetPeople())
		}
	}
	if elsewhere > 0 {
		row.Detail = say("quick.game.detail#waiting", elsewhere)
	}
	return row
}
