package device

import (
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Canvas is the memory of a view, which is reused because every action draws one for each viewer.
type Canvas struct {
	view     pb.View
	screen   pb.Screen
	focus    pb.Focus
	revision pb.Revision
}

// View returns all that the device should draw, on a canvas. The table is left
// for the caller to add from the scene, which is nil outside a game.
func (d *Device) View(canvas *Canvas, now time.Time) (*pb.View, *stage.Scene) {
	return d.viewIn(d.Language(d.Own()), canvas, now)
}

func (d *Device) viewIn(in *text.Language, canvas *Canvas, now time.Time) (*pb.View, *stage.Scene) {
	c := &d.c
	c.Now = now
	*canvas = Canvas{
		view: pb.View{Screen: &canvas.screen, Focus: &canvas.focus, Style: c.Profile.GetSettings().GetStyle(), Language: in.ViewTag()},
		screen: pb.Screen{
			Id: screenID(c, len(c.Stack)-1), Name: c.Stack.Top().Kind.Name, Layout: pb.Layout_LAYOUT_PAGE,
			BackExits: len(c.Stack) == 1 || ui.IsTop[screens.Banned](c.Stack),
		},
	}
	view := &canvas.view
	top := listOf(c)
	top.draw(view.Screen, in)
	if c.Game != nil {
		canvas.focus.Revision = &canvas.revision
		d.drawTable(view, in)
	}
	if notice := c.Notice(); !notice.IsZero() {
		view.Screen.Notice = in.Word(notice)
	}
	if announcement := c.Announcement(); announcement.Leads || view.Screen.Notice == nil {
		view.Screen.Notice = in.Word(announcement.Text)
	}
	view.Bookmark = d.Bookmark()
	scene := c.Shown()
	if in != text.English {
		var table []byte
		if scene != nil {
			table = scene.EncodedIn(in, c.Player)
		}
		translateFigures(view.Screen, in)
		Fit(view, len(table))
	}
	fitBoards(view)
	return view, scene
}

// Focus fills in the focus as the device sees it, reusing its revision.
func (d *Device) Focus(focus *pb.Focus) {
	if focus.Revision == nil {
		focus.Revision = &pb.Revision{}
	}
	g, revision := d.c.Game, focus.Revision
	revision.Position, revision.Epoch, revision.Focus = g.Scene.Stamp.Position, g.Scene.Stamp.Epoch, g.Focus.Count
	focus.Cursor, focus.InHand = "", ""
	if d.c.SeesFocus() {
		focus.Cursor, focus.InHand = g.Focus.Cursor, g.Focus.InHand
	}
}

// drawTable adds to a view what is this device's own about the table.
func (d *Device) drawTable(view *pb.View, in *text.Language) {
	g, scene := d.c.Game, d.c.Game.Scene
	view.Screen.Layout = pb.Layout_LAYOUT_DIALOG
	if d.c.Stack.OnBoard() {
		view.Screen.Layout = pb.Layout_LAYOUT_BOARD
	}
	if g.Paused() {
		view.Screen.Notice = in.Word(text.New("notice.paused"))
	}
	view.TableAgeMs = scene.AgeMs(d.c.Now)
	view.Flipped = g.UpsideDown()
	d.Focus(view.Focus)
	for _, side := range games.Sides {
		if g.Holds(side) {
			view.Seats = append(view.Seats, side)
			view.WantsSeed = view.WantsSeed || scene.Seat(side).WantsSeed
		}
	}
	if !d.c.SeesFocus() {
		return
	}
	if view.Choices = scene.Choices; g.Steers() {
		view.Choices = scene.Steering
	}
	if g.Focus.Via != "" {
		view.Path = strings.Fields(g.Focus.Via)
	}
}
