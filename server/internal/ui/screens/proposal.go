package screens

import (
	"math"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Proposal]("proposal", ui.InMenus|overGame, "An opponent for a quick match, to be accepted or declined.")
}

// Proposal opens by itself with no row focused, so that no run of OKs can answer it.
type Proposal struct{ ID string }

// Key implements ui.KeyTaker. A key that comes at once is from a thumb still
// playing the board. It does nothing, and keeps OK guarded for longer.
func (Proposal) Key(c *ui.Context, _ ui.Key) (ui.Effect, bool) {
	if !c.Guarded() {
		return nil, false
	}
	c.Stack.Top().OpenedAt = c.Now
	return nil, true
}

// Page implements ui.Screen. Back does not decline, as it also puts a piece down: it shows the row that does.
func (Proposal) Page(c *ui.Context) ui.Page {
	proposal := ui.Read(c, ui.Opponent{}).Proposal
	name := nameOf(proposal.Opponent, nameBytes)
	seconds := max(int(math.Ceil(proposal.Deadline.Sub(c.Now).Seconds())), 0)
	stay := ui.Do(nil)
	p := ui.Page{Title: say("proposal.title", name), Start: ui.NoRow, Prompt: say("prompt.proposal"), Back: stay.Focusing("proposal.decline")}
	p.Say(proposalTerms(c, proposal))
	if proposal.Accepted {
		p.Title, p.Prompt, p.Back = say("proposal.title#accepted", name), say("proposal.wait"), stay
		p.Say(say("proposal.theirs", seconds))
		return p
	}
	if g := c.Game; g != nil && g.Seated() && g.Mode() == pb.Mode_MODE_BOT && g.Scene.Result == nil && lessonOf(g) == nil {
		p.Say(say("proposal.saved"))
	}
	p.Say(say("proposal.deadline", seconds))
	p.Add(
		ui.Item("proposal.accept", ui.Do(ui.Answer{Proposal: proposal.ID, Accept: true})),
		ui.Item("proposal.decline", ui.Do(ui.Answer{Proposal: proposal.ID})),
	)
	return p
}

func proposalTerms(c *ui.Context, proposal ui.Proposal) text.Text {
	wishes, control, rating := WishesOf(c), controlName(proposal.Control), ratingText(proposal.Opponent.GetRating())
	switch other := wishes.Control != nil && !sameControl(wishes.Control, proposal.Control); {
	case proposal.Rated && other:
		return say("proposal.terms#rated_other", control, controlName(wishes.Control), rating)
	case proposal.Rated:
		return say("proposal.terms#rated", control, rating)
	case other:
		return say("proposal.terms#unrated_other", control, controlName(wishes.Control))
	default:
		return say("proposal.terms#unrated", control)
	}
}

// followProposal keeps a Proposal open for just as long as there is one.
func followProposal(c *ui.Context) {
	var asked Proposal
	if c.Search.On() {
		asked.ID = ui.Read(c, ui.Opponent{}).Proposal.ID
	}
	if open, depth := ui.Find[Proposal](c.Stack); depth >= 0 && (asked.ID == "" || open != asked) {
		c.Keep(depth)
	}
	if asked.ID != "" && !ui.Has[Proposal](c.Stack) {
		c.Interrupt(asked)
	}
}
