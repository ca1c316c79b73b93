package screens

import (
	"slices"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// lesson is one turn of the tutorial, on a fixed roll.
type lesson struct {
	name     string
	position string
	// goal reports whether the turn did what was asked. If nil, any turn does.
	goal func(*pb.Table) bool
}

var lessons = []lesson{
	{name: "move", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN"},
	{name: "most", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PBQ"},
	{name: "twice", position: "4k3/8/8/3q4/8/8/8/1N2K3 w - - 0 1 NNB", goal: captured},
	{name: "castle", position: "4k3/pppp4/8/8/8/8/5PPP/4K2R w K - 0 1 RKQ", goal: castled},
	{name: "promote", position: "8/1P6/8/8/7p/6pk/8/K7 w - - 0 1 PRN"},
	{name: "win", position: "4k3/3p1p2/8/8/8/8/4B3/K3R3 w - - 0 1 BRP", goal: won},
}

func captured(t *pb.Table) bool {
	return slices.ContainsFunc(t.GetLastActions(), func(a *pb.Action) bool { return len(a.GetCaptures()) > 0 })
}

func castled(t *pb.Table) bool {
	return slices.ContainsFunc(t.GetLastActions(), func(a *pb.Action) bool { return len(a.GetSlides()) > 1 })
}

func won(t *pb.Table) bool { return t.GetResult().GetWinner() == games.White }

// startLesson takes a number from 1.
func startLesson(number int) ui.Create {
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, Position: lessons[number-1].position, Lesson: uint32(number)}
	return ui.Create{Setup: setup, Side: games.White, Bot: bot.Easy.String()}
}

func lessonNumber(g *ui.Game) int { return int(g.Scene.Setup.GetLesson()) }

// lessonOf returns the lesson on the table, or nil.
func lessonOf(g *ui.Game) *lesson {
	if number := lessonNumber(g); number >= 1 && number <= len(lessons) {
		return &lessons[number-1]
	}
	return nil
}

func lessonOver(g *ui.Game) bool { return lessonOf(g) != nil && g.Phase() != pb.Phase_PHASE_MOVE }

func (l *lesson) solved(g *ui.Game) bool { return l.goal == nil || l.goal(g.Scene.Table) }

// afterLesson is OK once a lesson's turn has been played.
func afterLesson(c *ui.Context) ui.Effect {
	switch number := lessonNumber(c.Game); {
	case !lessonOf(c.Game).solved(c.Game):
		return startLesson(number)
	case number < len(lessons):
		return startLesson(number + 1)
	default:
		c.Keep(1)
		c.Open(Bots{})
		return nil
	}
}

func (l *lesson) describe(g *ui.Game, p *ui.Page) {
	key := "lesson." + l.name
	p.Title, p.Notice = say(key, lessonNumber(g), len(lessons)), text.Text{}
	switch {
	case g.Focus.Option > 0:
	case !lessonOver(g):
		p.Say(say(key + ".task"))
	case !l.solved(g):
		p.Say(say("lesson.missed"))
		p.Prompt = say("prompt.lesson_again")
	case lessonNumber(g) < len(lessons):
		p.Say(say(key + ".moral"))
		p.Prompt = say("prompt.lesson_next")
	default:
		p.Say(say(key + ".moral"))
		p.Prompt = say("prompt.lesson_end")
	}
}
