package device

import (
	"strconv"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// lesson is one turn on a fixed roll.
type lesson struct {
	id, title, task, moral string
	position               string
	// solved reports whether the turn did what was asked. If nil, any turn does.
	solved func(*pb.Table) bool
}

var lessons = []lesson{
	{
		id: "move", title: "Roll and move", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN",
		task:  "The dice say pawn, pawn, knight. Pick a marked piece with the arrows and OK, then a square. Make all three moves.",
		moral: "Each die pays for one move, in any order.",
	},
	{
		id: "most", title: "Use every die", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PBQ",
		task:  "Only three pawns are marked: those that let the bishop and the queen out. Play all three dice.",
		moral: "You must spend as many dice as you can.",
	},
	{
		id: "twice", title: "One piece, twice", position: "4k3/8/8/3q4/8/8/8/1N2K3 w - - 0 1 NNB",
		task:  "You have no bishop, so that die is dimmed. Two knight dice can move one knight twice: take the queen.",
		moral: "Equal dice let a piece travel far.",
		solved: func(t *pb.Table) bool {
			return anyAction(t, func(a *pb.Action) bool { return len(a.GetCaptures()) > 0 })
		},
	},
	{
		id: "castle", title: "Castling", position: "4k3/pppp4/8/8/8/8/5PPP/4K2R w K - 0 1 RKQ",
		task:   "Castling costs a king die and a rook die. Pick up the king and move it two squares.",
		moral:  "One move, two dice.",
		solved: func(t *pb.Table) bool { return anyAction(t, func(a *pb.Action) bool { return len(a.GetSlides()) > 1 }) },
	},
	{
		id: "promote", title: "Promotion", position: "8/1P6/8/8/7p/6pk/8/K7 w - - 0 1 PRN",
		task:  "Promote the pawn. The new piece must then move on its own die, so only a rook or a knight will do.",
		moral: "A new piece can move at once.",
	},
	{
		id: "win", title: "Capture the king", position: "4k3/3p1p2/8/8/8/8/4B3/K3R3 w - - 0 1 BRP",
		task:   "There is no check here. Move the bishop out of the way, then take the king with the rook.",
		moral:  "That wins the game. You are ready to play!",
		solved: func(t *pb.Table) bool { return t.GetResult().GetWinner() == games.White },
	},
}

func anyAction(t *pb.Table, is func(*pb.Action) bool) bool {
	for _, action := range t.GetLastActions() {
		if is(action) {
			return true
		}
	}
	return false
}

// startLesson takes a number from 1.
func startLesson(number int) Create {
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, Position: lessons[number-1].position, Lesson: uint32(number)}
	return Create{Setup: setup, Side: games.White, Bot: bot.Easy.String()}
}

// lesson returns the lesson on the table, or nil.
func (d *Device) lesson() *lesson {
	if number := int(d.scene.Setup.GetLesson()); number >= 1 && number <= len(lessons) {
		return &lessons[number-1]
	}
	return nil
}

func (d *Device) lessonOver() bool {
	return d.lesson() != nil && d.scene.Table.GetPhase() != pb.Phase_PHASE_MOVE
}

func (d *Device) lessonSolved() bool {
	solved := d.lesson().solved
	return solved == nil || solved(d.scene.Table)
}

func (d *Device) nextLesson() Effect {
	number := int(d.scene.Setup.GetLesson())
	switch {
	case !d.lessonSolved():
		return startLesson(number)
	case number < len(lessons):
		return startLesson(number + 1)
	default:
		d.closeTo(homeScreen)
		d.open(botsScreen, "")
		return nil
	}
}

func (d *Device) drawLesson(screen *pb.Screen) {
	l, number := d.lesson(), int(d.scene.Setup.GetLesson())
	id := "lesson." + l.id
	screen.Title = say(id, "%s/%s · "+l.title, strconv.Itoa(number), strconv.Itoa(len(lessons)))
	screen.Notice = nil
	switch {
	case d.focus.Option > 0:
	case !d.lessonOver():
		screen.Body = []*pb.Text{say(id+".task", l.task)}
	case !d.lessonSolved():
		screen.Body = []*pb.Text{say("lesson.missed", "That was a legal turn, but not the one asked for.")}
		screen.Prompt = say("prompt.lesson_again", "OK: try again · Back: menu")
	case number < len(lessons):
		screen.Body = []*pb.Text{say(id+".moral", "Well done. "+l.moral)}
		screen.Prompt = say("prompt.lesson_next", "OK: next lesson · Back: menu")
	default:
		screen.Body = []*pb.Text{say(id+".moral", l.moral)}
		screen.Prompt = say("prompt.lesson_end", "OK: play a bot · Back: menu")
	}
}
