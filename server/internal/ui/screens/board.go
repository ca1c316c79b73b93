package screens

import (
	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Board]("board", ui.AtTable, "A match, a lesson or a review.") }

// Board passes its keys to the room. What stands beside it is in the files board_*.go.
type Board struct {
	Past int // for a spectator who looks back, the turn plus one; 0 is the present
}

// Page implements ui.Screen.
func (Board) Page(c *ui.Context) ui.Page {
	g := c.Game
	p := ui.Page{Start: ui.NoRow}
	if g.Reviewing() {
		describeReview(c, &p)
	} else {
		describeMatch(c, &p)
	}
	if !g.Seated() && !g.Reviewing() {
		describeWatching(c, &p)
	}
	if g.OnTurn() && g.Focus.Option > 0 {
		askOption(g, &p)
	}
	if lesson := lessonOf(g); lesson != nil {
		lesson.describe(g, &p)
	}
	if letter := g.Guided(); letter != 0 && len(p.Rows) == 0 && c.SeesFocus() {
		p.Guide = guideTo(c, g.Scene.Setup.GetVariant(), letter, g.UpsideDown())
	}
	return p
}

// Key implements ui.KeyTaker. It takes every key.
func (Board) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	g := c.Game
	if g.Reviewing() && g.Seated() {
		if effect, taken := reviewKey(c, key); taken {
			return effect, true
		}
	}
	switch {
	case g.MayLookBack() && lookBack(c, key.Button):
		return nil, true
	case key.IsArrow() && g.Seated():
		direction := cursor.Direction(key.Button - pb.Button_BUTTON_UP)
		return g.Order(stage.Command{Verb: stage.Arrow, Direction: direction, Repeat: key.Repeat, Seen: key.Seen}), true
	case key.Button == pb.Button_BUTTON_OK:
		return confirm(c, stage.Command{Verb: stage.OK, Seen: key.Seen}), true
	case key.Button == pb.Button_BUTTON_BACK && g.Steers() && g.Scene.CanBack:
		return g.Order(stage.Command{Verb: stage.Back, Seen: key.Seen}), true
	case key.Button == pb.Button_BUTTON_BACK && overWall(c):
		return stopWatching(c), true
	case key.Button == pb.Button_BUTTON_BACK || key.Button == pb.Button_BUTTON_MENU:
		return openMenu(c), true
	default:
		return nil, true
	}
}

// Point implements ui.PointTaker.
func (Board) Point(c *ui.Context, point *pb.Point, seen stage.Revision) ui.Effect {
	if _, onRow := point.GetTarget().(*pb.Point_Row); onRow {
		first := max(c.Game.Focus.Option-1, 0) / ui.RowsPerPage * ui.RowsPerPage
		return confirm(c, stage.Command{Verb: stage.PointOption, Option: first + int(point.GetRow()), Seen: seen})
	}
	return confirm(c, stage.Command{Verb: stage.PointSquare, Text: point.GetSquare(), Seen: seen})
}

// Follow implements ui.Follower. It opens the result and offers.
func (Board) Follow(c *ui.Context) {
	followResult(c)
	followOffer(c)
	followProposal(c) // which those may have closed
}

// Feed implements ui.Fed.
func (Board) Feed(c *ui.Context) ui.Feed {
	turn, inPast := c.LookingBack()
	switch g, lesson := c.Game, lessonOf(c.Game); {
	case g.Scene.Rematch && !ui.Has[Channel](c.Stack): // the channel chooses its own games
		return nextGame(g.Scene)
	case exercising(g) && g.Scene.Study.Exercise.Game != "":
		return mistakeSearch(c)
	case inPast:
		return pastTurns(g, turn)
	case lesson != nil && g.Seated() && lesson.passed(g):
		return ui.LessonPassed{Lesson: lesson.id}
	default:
		return countdown(g)
	}
}

func nextGame(scene *stage.Scene) ui.Feed {
	feed := ui.NextGame{After: scene.ID}
	if next := scene.Next; next != nil {
		feed.Created, feed.Refused = next.ID != "", next.Refusal != nil
	}
	return feed
}

// confirm is OK or a click. It goes to the room only when the device has no use for it.
func confirm(c *ui.Context, command stage.Command) ui.Effect {
	switch g, lesson := c.Game, lessonOf(c.Game); {
	case lesson != nil && lesson.over(g):
		return lesson.goOn(c)
	case overWall(c): // where Back is the way out
		return openMenu(c)
	case !g.Seated():
		return flip(c)
	case exercising(g) && g.Scene.Study.Moment == review.AtEnd:
		return afterExercise(c)
	case g.Reviewing() && g.Scene.Study.Moment == review.AtEnd && !offersBest(g.Scene.Study):
		c.Open(Summary{})
		return nil
	case g.Scene.Result != nil:
		return openMenu(c)
	case g.Scene.Seat(g.Side()).Claim && !g.Holds(g.Scene.Awaited):
		return ui.Open(Menu{}).Focusing(claimRow)(c)
	default:
		return g.Order(command)
	}
}

func flip(c *ui.Context) ui.Effect {
	c.Game.Flipped = !c.Game.Flipped
	c.Redraw()
	return nil
}

func openMenu(c *ui.Context) ui.Effect {
	g := c.Game
	if g.ResultShown {
		c.Open(Result{})
		return nil
	}
	c.Open(Menu{})
	if !g.OnTurn() || g.Paused() {
		return nil
	}
	return g.Order(stage.Command{Verb: stage.Menu})
}

// playOn closes the menus, but not an offer that still needs its answer.
func playOn(c *ui.Context) ui.Effect {
	if c.Game != nil {
		c.Uncover()
		followOffer(c)
	}
	return nil
}

// orderAndPlayOn gives the room a command, then closes the menus.
func orderAndPlayOn(command stage.Command) ui.Action {
	return ui.Order(command).Then(func(c *ui.Context) ui.Effect {
		if c.Game != nil {
			c.Uncover()
			c.Game.ResultShown = false // the command itself may have ended the game
			c.Follow()
		}
		return nil
	})
}
