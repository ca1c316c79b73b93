package device

import (
	"slices"
	"strconv"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// noticeableLoss is the least, in points of chance, for which a turn is listed among the worst.
const noticeableLoss = 2

func (d *Device) reviewRows() []row {
	return []row{
		{label: say("menu.turns", "Go to a turn"), choose: d.opens(turnsScreen, "")},
		d.worstRow(),
		d.switchRow(),
		{label: say("menu.summary", "Your score"), choose: d.opens(summaryScreen, "")},
	}
}

func (d *Device) worstRow() row {
	return row{label: say("menu.worst", "Worst turns"), choose: d.opens(worstScreen, "")}
}

func (d *Device) switchRow() row {
	other := phrase.Side(games.Other(d.scene.Study.Subject)).GetText()
	return row{label: say("menu.switch", "Study %s instead", other), choose: d.orders(stage.Switch, 0, boardScreen)}
}

func (d *Device) turnList(*layer) page {
	p := page{title: say("turns.title", "Go to a turn")}
	for _, turn := range d.scene.Study.Turns {
		r := d.turnRow(turn)
		r.value = map[review.Verdict]*pb.Text{
			review.Right: say("turns.right", "Right"), review.Better: say("turns.better", "Better"), review.Wrong: say("turns.wrong", "Wrong"),
		}[turn.Verdict]
		if p.rows = append(p.rows, r); turn.Number <= d.scene.Table.GetTurn() {
			p.start = r.key
		}
	}
	if len(p.rows) == 0 {
		p.body = []*pb.Text{say("turns.none", "This side never had a turn to choose.")}
	}
	return p
}

func (d *Device) worstTurns(*layer) page {
	study := d.scene.Study
	p := page{title: say("worst.title", "Worst turns")}
	turns := slices.DeleteFunc(slices.Clone(study.Turns), func(t review.TurnNote) bool { return t.Loss < noticeableLoss })
	slices.SortStableFunc(turns, func(a, b review.TurnNote) int { return b.Loss - a.Loss })
	switch {
	case !study.Analysed:
		p.body = []*pb.Text{say("worst.waiting", "The expert is still going through the game.")}
	case len(turns) == 0:
		p.body = []*pb.Text{say("worst.none", "The expert found nothing clearly better.")}
	default:
		p.body = []*pb.Text{say("worst.body", "The chance of winning that each gave away.")}
		for _, turn := range turns[:min(len(turns), worstListed)] {
			r := d.turnRow(turn)
			r.value = say("worst.loss", "−%s%%", strconv.Itoa(turn.Loss))
			p.rows = append(p.rows, r)
		}
	}
	return p
}

const worstListed = 5

func (d *Device) turnRow(turn review.TurnNote) row {
	number := strconv.Itoa(int(turn.Number))
	label := say("turns.move", "Turn %s", number)
	if turn.Dice != "" {
		label = say("turns.turn", "Turn %s · %s", number, strings.Join(strings.Split(turn.Dice, ""), " "))
	}
	return row{key: number, label: label, choose: func() Effect {
		d.onSuccess = func() { d.closeTo(boardScreen) }
		return d.order(stage.Command{Verb: stage.Jump, Option: int(turn.Number)})
	}}
}

func (d *Device) summary(*layer) page {
	var guessed, right int
	for _, turn := range d.scene.Study.Turns {
		if turn.Verdict != review.NotGuessed {
			guessed++
		}
		if turn.Verdict == review.Right || turn.Verdict == review.Better {
			right++
		}
	}
	p := page{
		title: say("summary.score", "%s of %s right", strconv.Itoa(right), strconv.Itoa(guessed)),
		body: []*pb.Text{say("summary.body", "Turns guessed: %s of %s. Only the first guess at each counts.",
			strconv.Itoa(guessed), strconv.Itoa(len(d.scene.Study.Turns)))},
		rows: []row{
			{label: say("summary.board", "See the board"), choose: d.playsOn},
			d.worstRow(),
			d.switchRow(),
			{label: say("summary.home", "Home"), choose: d.goesHome},
		},
	}
	if guessed == 0 {
		p.title = say("summary.none", "No guesses yet")
	}
	return p
}
