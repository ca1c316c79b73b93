package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// gallery collects views that differ in their layout.
type gallery struct {
	views []*pb.View
	drawn map[string]bool // by likeness
}

func newGallery() *gallery { return &gallery{drawn: map[string]bool{}} }

// viewpoint is a player at a game, or with no scene in the menus.
type viewpoint struct {
	player string
	scene  *stage.Scene
	focus  stage.Focus
}

// place says which screens can open there.
func (v viewpoint) place() ui.Place {
	switch {
	case v.scene == nil:
		return ui.InMenus
	case v.scene.Study != nil:
		return ui.OverReview
	default:
		return ui.OverMatch
	}
}

// open returns a new device at the viewpoint, after some steps.
func (v viewpoint) open(steps ...step) *device.Device {
	d := device.New(fullViewer(v.player), site, now)
	d.SetLocale(d.Own(), language.Tag())
	if v.scene != nil {
		d.Enter(v.scene, v.focus, true, now)
	}
	for _, step := range steps {
		d.Update(now, step)
		d.Update(now, supplyFeeds)
	}
	return d
}

// step changes a device's screens.
type step = func(*ui.Context)

func rowsOf(c *ui.Context) []ui.Row { return c.Stack.Top().Screen.Page(c).Rows }

func focusRow(index int) step {
	return func(c *ui.Context) { c.Stack.Top().Row = rowsOf(c)[index].ID() }
}

// chooseRow does what a row does to the screens, and leaves its effect undone.
func chooseRow(index int) step {
	return func(c *ui.Context) {
		if row := rowsOf(c)[index]; row.Choose != nil {
			screens.Guard(c, row.Choose(c))
		} else if row.Step != nil {
			row.Step(1)(c)
		}
	}
}

func pressKey(button pb.Button) step {
	return func(c *ui.Context) {
		if screen, ok := c.Stack.Top().Screen.(ui.KeyTaker); ok {
			screen.Key(c, ui.Key{Button: button})
		}
	}
}

// explore adds every screen that keys lead to.
func (g *gallery) explore(at viewpoint) {
	g.walk(at)
	if at.scene != nil {
		g.walk(at, (*ui.Context).Uncover)
		g.walk(at, pressKey(pb.Button_BUTTON_MENU))
	}
}

// addUnreached opens the screens that only the server opens, if they can be at the viewpoint.
func (g *gallery) addUnreached(at viewpoint) {
	for _, kind := range ui.Kinds() {
		if kind.Place&at.place() != 0 && !g.has(kind) {
			g.walk(at, func(c *ui.Context) { c.Open(kind.New("", 0)) })
		}
	}
}

// addTyping shows the screens that take text at their fullest.
func (g *gallery) addTyping() {
	for _, screen := range []ui.Screen{screens.Keyboard{Typed: widestName}, screens.EnterRecovery{Typed: strings.Repeat("8", stored.RecoveryDigits-1)}} {
		g.views = append(g.views, draw(viewpoint{player: ann}.open(func(c *ui.Context) { c.Open(screen) })))
	}
}

// addOlderGames shows a long history beyond the profile's part, as each answer of the archive leaves it.
func (g *gallery) addOlderGames() {
	for _, stretch := range []*ui.Stretch{nil, {Away: true}, {}, {Games: []*stored.Finished{finished(80)}, More: true}} {
		g.walk(viewpoint{player: ann}, func(c *ui.Context) {
			for i := listLength; i < stored.MaxHistory; i++ {
				c.Profile.History = append(c.Profile.History, finished(i))
			}
			c.Open(screens.History{Stretch: 888})
			ui.Write(c, ui.OlderGames{Stretch: 888}, stretch)
		})
	}
}

// walk adds the screen that some steps lead to, with each row in focus. If any of that is new, it goes on from there.
func (g *gallery) walk(at viewpoint, steps ...step) {
	d := at.open(steps...)
	var rows []ui.Row
	d.Update(now, func(c *ui.Context) { rows = rowsOf(c) })
	isNew := g.add(draw(d))
	for i := range rows {
		d.Update(now, focusRow(i))
		isNew = g.add(draw(d)) || isNew
	}
	if !isNew {
		return
	}
	for i := range rows {
		g.walk(at, append(slices.Clip(steps), chooseRow(i))...)
	}
}

func draw(d *device.Device) *pb.View {
	view, scene := d.View(&device.Canvas{}, now)
	if scene != nil {
		view.Table = scene.TableIn(language, d.Viewer().Player)
	}
	return proto.CloneOf(view)
}

// add reports whether the view is unlike any before it.
func (g *gallery) add(view *pb.View) bool {
	key := likeness(view)
	if g.drawn[key] {
		return false
	}
	g.drawn[key], g.views = true, append(g.views, view)
	return true
}

func (g *gallery) has(kind *ui.Kind) bool {
	return slices.ContainsFunc(g.views, func(v *pb.View) bool { return v.GetScreen().GetName() == kind.Name })
}

var keyboardKey = regexp.MustCompile(`^keyboard\.key\..*`)

// likeness is the same for views that say the same things in the same places. The
// focus counts only on a dialog's row with the longest detail, as a dialog shows one detail at a time.
func likeness(view *pb.View) string {
	screen := view.GetScreen()
	texts := append([]*pb.Text{screen.GetTitle(), screen.GetNotice(), screen.GetPrompt()}, screen.GetBody()...)
	longest := 0
	for i, row := range screen.GetRows() {
		texts = append(texts, row.GetLabel(), row.GetDetail())
		if len(row.GetDetail().GetText()) > len(screen.GetRows()[longest].GetDetail().GetText()) {
			longest = i
		}
	}
	var ids []string
	if screen.GetLayout() != pb.Layout_LAYOUT_BOARD && len(screen.GetBody()) > 0 { // one id can have several wordings
		ids = append(ids, screen.GetBody()[0].GetText())
	}
	for _, t := range texts {
		ids = append(ids, keyboardKey.ReplaceAllString(t.GetId(), "keyboard.key"))
	}
	onLongest := view.GetTable() == nil || longest == 0 || longest == int(screen.GetFocusedRow())
	return fmt.Sprint(screen.GetName(), screen.GetLayout(), ids, onLongest, screen.GetGuide().GetPiece().GetName(), view.GetTable().GetVariant() != "")
}

// addNotices shows each notice of the catalogue beside a board, and the longest refusal on every screen.
func (g *gallery) addNotices() {
	var longest *pb.Text
	board, views := draw(onTurn().open()), g.views
	for _, entry := range text.List() {
		args := make([]any, len(entry.Params))
		for i, param := range entry.Params {
			args[i] = sampleOf(param)
		}
		switch family, _, _ := strings.Cut(entry.Key, "."); family {
		case "notice", "ending":
			g.add(withNotice(board, language.Word(text.New(entry.Key, args...))))
		case "refusal":
			if refusal := language.Word(text.New(entry.Key, args...)); len(refusal.GetText()) > len(longest.GetText()) {
				longest = refusal
			}
		}
	}
	for _, kind := range ui.Kinds() {
		if at := slices.IndexFunc(views, func(v *pb.View) bool { return v.GetScreen().GetName() == kind.Name }); at >= 0 {
			g.add(withNotice(views[at], longest))
		}
	}
}

const longestAnnouncement = "WARNING: We Move Rollroom To A New Home On Wednesday, 10:00 To 10:30 UTC. Sorry!"

// sampleOf returns a long value for an argument of a text.
func sampleOf(param string) any {
	switch param {
	case "who", "name":
		return widestName
	case "side":
		return text.Side(pb.Side_SIDE_WHITE)
	case "message":
		return longestAnnouncement
	case "move":
		return text.New("action.capture", text.New("piece.white", text.New("piece.knight")), "b1", text.New("piece.black", text.New("piece.bishop")), "c3")
	default:
		return 64
	}
}

func withNotice(view *pb.View, notice *pb.Text) *pb.View {
	view = proto.CloneOf(view)
	view.Screen.Notice = notice
	if language != text.English {
		device.Fit(view, 0)
	}
	return view
}
