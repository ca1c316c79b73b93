package screens

import (
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Luck]("luck", ui.OverReview, "What each side's rolls gave, and what its choices gave away.")
}

// tellingEdge is the least, in points of chance, for which luck or skill gets credit for a win.
const tellingEdge = 10

// Luck waits until both sides' turns have been analysed.
type Luck struct{}

// Page implements ui.Screen.
func (Luck) Page(c *ui.Context) ui.Page {
	study := c.Game.Scene.Study
	p, ledger := ui.Page{Title: say("luck.title"), Start: "luck.chart"}, study.Ledger
	if diceless(c.Game) {
		p.Title = say("luck.title#choices")
	}
	switch {
	case ledger == nil:
		p.Say(say("worst.waiting"))
	case len(ledger.Chances) < 2:
		p.Say(say("turns.none"))
	default:
		p.Say(account(ledger, study.Subject)...)
		p.Add(shareRow(games.White, ledger.White, ledger.Dice), shareRow(games.Black, ledger.Black, ledger.Dice))
		p.Add(ui.Entry("luck.chart", ui.Open(Chart{})))
	}
	if c.Game.Seated() && study.Analysed {
		p.Add(worstRow())
	}
	return p
}

// account is from the side of the winner, or else of the subject.
func account(ledger *review.Ledger, side pb.Side) []text.Text {
	if ledger.Winner != games.Nobody {
		side = ledger.Winner
	}
	b := ledger.Balance(side)
	if !ledger.Dice {
		return []text.Text{say("luck.sum#choices", text.Side(side), b.Start, b.End, points(b.Skill), points(b.Unexplained))}
	}
	sum := say("luck.sum", text.Side(side), b.Start, b.End, points(b.Luck), points(b.Skill), points(b.Unexplained))
	if ledger.Winner == games.Nobody {
		return []text.Text{sum}
	}
	return []text.Text{credit(b, text.Side(side)), sum}
}

// credit says what won a game. One that the winner was losing at the end was won by a clock or a resignation.
func credit(b review.Balance, winner text.Text) text.Text {
	switch lucky, skilful := b.Luck >= tellingEdge, b.Skill >= tellingEdge; {
	case b.End <= 50 || !lucky && !skilful:
		return say("luck.won#neither", winner)
	case lucky && skilful:
		return say("luck.won#both", winner)
	case lucky:
		return say("luck.won#rolls", winner)
	default:
		return say("luck.won#choices", winner)
	}
}

func shareRow(side pb.Side, share review.Share, dice bool) ui.Row {
	row := ui.Row{Key: side.String(), Label: say("review.side", text.Side(side)), Value: say("luck.share#choices", points(-share.Loss)), Detail: say("luck.legend#choices")}
	if dice {
		row.Value, row.Detail = say("luck.share", points(share.Luck), points(-share.Loss)), say("luck.legend")
	}
	return row
}

// points signs a change of chance.
func points(n int) string {
	if n == 0 {
		return "0"
	}
	return strings.Replace(signed(int32(n)), "-", "−", 1)
}

func luckRow(g *ui.Game) ui.Row {
	if diceless(g) {
		return ui.Item("menu.luck#choices", ui.Open(Luck{}))
	}
	return ui.Item("menu.luck", ui.Open(Luck{}))
}

func diceless(g *ui.Game) bool { return g.Scene.Setup.GetVariant() != nil }
