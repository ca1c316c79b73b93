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

// lesson is one turn of the tutorial.
type lesson struct {
	id       uint32 // stored in games and profiles, so it stays when the order changes
	name     string
	position string // with the roll, unless the learner is to make it
	// goal reports whether the turn did what was asked. If nil, any turn does.
	goal func(*pb.Table) bool
}

var lessons = []lesson{
	{id: 1, name: "move", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN"},
	{id: 7, name: "turn", position: "rnbqkbnr/pppppppp/8/8/3PP3/8/1PP2PPP/RNBQKBNR w KQkq - 0 1"}, // every die can move
	{id: 2, name: "most", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PBQ"},
	{id: 3, name: "twice", position: "4k3/8/8/3q4/8/8/8/1N2K3 w - - 0 1 NNB", goal: captured},
	{id: 4, name: "castle", position: "4k3/pppp4/8/8/8/8/5PPP/4K2R w K - 0 1 RKQ", goal: castled},
	{id: 5, name: "promote", position: "8/1P6/8/8/7p/6pk/8/K7 w - - 0 1 PRN"},
	{id: 6, name: "win", position: "4k3/3p1p2/8/8/8/8/4B3/K3R3 w - - 0 1 BRP", goal: won},
}

func captured(t *pb.Table) bool {
	return slices.ContainsFunc(t.GetLastActions(), func(a *pb.Action) bool { return len(a.GetCaptures()) > 0 })
}

func castled(t *pb.Table) bool {
	return slices.ContainsFunc(t.GetLastActions(), func(a *pb.Action) bool { return len(a.GetSlides()) > 1 })
}

func won(t *pb.Table) bool { return t.GetResult().GetWinner() == games.White }

// lessonOf returns the lesson on the table, or nil.
func lessonOf(g *ui.Game) *lesson {
	if at := lessonIndex(g.Scene.Setup.GetLesson()); at >= 0 {
		return &lessons[at]
	}
	return nil
}

func lessonIndex(id uint32) int {
	return slices.IndexFunc(lessons, func(l lesson) bool { return l.id == id })
}

func (l *lesson) start() ui.Create {
	return ui.Create{Setup: &stored.Setup{Mode: pb.Mode_MODE_BOT, Position: l.position, Lesson: l.id}, Side: games.White, Bot: bot.Easy}
}

// next returns nil after the last lesson.
func (l *lesson) next() *lesson {
	if at := lessonIndex(l.id) + 1; at < len(lessons) {
		return &lessons[at]
	}
	return nil
}

// wholeTurn reports whether the learner also rolls, and hands over.
func (l *lesson) wholeTurn() bool { return l.name == "turn" }

func (l *lesson) over(g *ui.Game) bool {
	if l.wholeTurn() {
		return g.Scene.Turn > 1 || g.Scene.Table.GetMover() != games.White
	}
	return g.Phase() != pb.Phase_PHASE_MOVE
}

func (l *lesson) passed(g *ui.Game) bool {
	return l.over(g) && (l.goal == nil || l.goal(g.Scene.Table))
}

// goOn is OK once the lesson is over.
func (l *lesson) goOn(c *ui.Context) ui.Effect {
	switch {
	case !l.passed(c.Game):
		return l.start()
	case l.next() != nil:
		return l.next().start()
	default:
		c.Keep(1)
		c.Open(Bots{})
		return nil
	}
}

func (l *lesson) describe(g *ui.Game, p *ui.Page) {
	key := "lesson." + l.name
	p.Title, p.Notice = say("lesson.*", lessonIndex(l.id)+1, len(lessons), say(key+".name")).Member(l.name), text.Text{}
	switch {
	case g.Focus.Option > 0:
	case g.Phase() == pb.Phase_PHASE_ROLL && !l.over(g):
		p.Say(say("lesson.roll"))
	case g.Phase() == pb.Phase_PHASE_HANDOFF && !l.over(g):
		p.Say(say("lesson.hand_over"))
	case !l.over(g):
		p.Say(say(key + ".task"))
	case !l.passed(g):
		p.Say(say("lesson.missed"))
		p.Prompt = say("prompt.lesson_again")
	case l.next() != nil:
		p.Say(say(key + ".moral"))
		p.Prompt = say("prompt.lesson_next")
	default:
		p.Say(say(key + ".moral"))
		p.Prompt = say("prompt.lesson_end")
	}
}
