package device

import (
	"hash/crc32"
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

const maxLayers = 8

// layerText matches every row key and subject that a screen can have.
var layerText = regexp.MustCompile(`^[!-~]{0,32}$`)

// gameMark is what a bookmark holds of the game that is showing.
type gameMark struct {
	id                   string
	flipped, resultShown bool
	cursor, via          string
	option               int
}

// lastBookmark is kept because most views of a game have the same one.
type lastBookmark struct {
	game    gameMark
	search  ui.Search
	stack   ui.Stack
	encoded []byte
}

// Bookmark returns the device's screens in a form that Restore can open on any server.
func (d *Device) Bookmark() []byte {
	game, search, stack := markOf(&d.c), d.c.Search, d.c.Stack
	if last := &d.bookmark; game != last.game || search != last.search || !slices.Equal(stack, last.stack) {
		bookmark := game.with(stack, d.c.Viewer)
		if search.Control != "" {
			bookmark.Search = &stored.Search{Control: search.Control, Variant: search.Variant, Found: search.Found}
		}
		*last = lastBookmark{game, search, append(last.stack[:0], stack...), slices.Clip(encode(bookmark))}
	}
	return d.bookmark.encoded
}

func markOf(c *ui.Context) gameMark {
	g := c.Game
	if g == nil {
		return gameMark{}
	}
	mark := gameMark{id: g.Scene.ID, flipped: g.Flipped, resultShown: g.ResultShown}
	if g.OnTurn() {
		mark.option, mark.via = g.Focus.Option, g.Focus.Via
		if !c.SeesFocus() {
			mark.cursor = g.Focus.Cursor
		}
	}
	return mark
}

func (m gameMark) with(stack ui.Stack, viewer ui.Viewer) *stored.Bookmark {
	bookmark := &stored.Bookmark{Game: m.id, Flipped: m.flipped, ResultShown: m.resultShown, Cursor: m.cursor, Via: m.via, Option: uint32(m.option)}
	bookmark.Player = playerTag(viewer)
	for _, l := range stack {
		bookmark.Layers = append(bookmark.Layers,
			&stored.Layer{Name: l.Kind.Name, Row: l.Row, Subject: l.Subject, Page: uint32(l.Page), Unasked: l.Unasked})
	}
	return bookmark
}

func playerTag(viewer ui.Viewer) uint32 {
	if viewer.Player == viewer.Device {
		return 0
	}
	return crc32.ChecksumIEEE([]byte(viewer.Player))
}

// IsAnothers reports whether a client's bookmark is of a player who has since left the device to the viewer.
func IsAnothers(bookmark *stored.Bookmark, viewer ui.Viewer) bool {
	return len(bookmark.GetLayers()) > 0 && bookmark.GetPlayer() != playerTag(viewer)
}

// BoardBookmark returns the bookmark of a device that has just entered a game.
func BoardBookmark(game string) []byte {
	return encode(&stored.Bookmark{Game: game, Layers: []*stored.Layer{{Name: "home"}, {Name: "board"}}})
}

// MarkAhead records in a bookmark that its view shows the inputs up to seq.
func MarkAhead(bookmark []byte, seq uint32) []byte {
	return append(bookmark, encode(&stored.Bookmark{ShowsThrough: seq})...)
}

func encode(bookmark *stored.Bookmark) []byte {
	encoded, _ := proto.Marshal(bookmark) // without one, the device would resume at home
	return encoded
}

// ReadBookmark reads what a client sent back. One that is damaged reads as the home screen.
func ReadBookmark(encoded []byte) *stored.Bookmark {
	bookmark := &stored.Bookmark{}
	if proto.Unmarshal(encoded, bookmark) != nil {
		return &stored.Bookmark{}
	}
	return bookmark
}

// Restore reopens a bookmark's screens on a new device, up to the first that
// cannot be shown. The scene is that of the bookmark's game, or nil.
func (d *Device) Restore(bookmark *stored.Bookmark, scene *stage.Scene, focus stage.Focus) {
	defer d.settle()
	c := &d.c
	if s := bookmark.GetSearch(); layerText.MatchString(s.GetControl()) && s.GetControl() != "" && layerText.MatchString(s.GetFound()) {
		c.Search = ui.Search{Control: s.GetControl(), Variant: c.Site.Variants.Find(s.GetVariant()).GetId(), Found: s.GetFound(), Since: c.Now}
		c.Redraw()
	}
	for i, l := range bookmark.GetLayers() {
		kind := ui.KindNamed(l.GetName())
		if !layerText.MatchString(l.GetRow()) || !layerText.MatchString(l.GetSubject()) || i > 0 && !mayOpen(c.Stack, kind, scene) {
			break
		}
		if i > 0 {
			c.Open(kind.New(l.GetSubject(), int(l.GetPage()%(1<<16))))
		}
		c.Stack.Top().Row, c.Stack.Top().Unasked = l.GetRow(), l.GetUnasked() && i > 0
	}
	if c.Stack.Depth(ui.AtTable) >= 0 {
		c.Game = &ui.Game{Scene: scene, Focus: focus, Player: c.Player, Flipped: bookmark.GetFlipped(), ResultShown: bookmark.GetResultShown()}
	}
	c.Follow()
}

// mayOpen reports whether keys could have opened a kind of screen on a stack.
func mayOpen(stack ui.Stack, kind *ui.Kind, scene *stage.Scene) bool {
	switch {
	case kind == nil || len(stack) >= maxLayers || slices.ContainsFunc(stack, func(l ui.Layer) bool { return l.Kind == kind }):
		return false
	case kind.Place == ui.AtTable:
		return scene != nil && (len(stack) == 1 || stack.Top().Kind.Place&(ui.UnderBoard|ui.UnderWatched) != 0)
	case stack.Depth(ui.AtTable) < 0:
		return kind.Place&ui.InMenus != 0
	case scene.Study != nil:
		return kind.Place&ui.OverReview != 0
	default:
		return kind.Place&ui.OverMatch != 0
	}
}

// RestoreKeys takes the state of the keys from a returning client.
func (d *Device) RestoreKeys(resume *pb.Resume) {
	var held []remote.Button
	for _, b := range resume.GetHeld() {
		if !slices.Contains(held, button(b)) {
			held = append(held, button(b))
		}
	}
	armed := resume.GetOkArmed() && resume.GetResendThrough() != 0
	if d.c.Stack.OnBoard() && d.c.Game.Scene.Stamp.Stale(stage.RevisionOf(resume.GetFocus().GetRevision()), true) {
		armed = false
	}
	d.Own().remote.SetBlurred(resume.GetBlurred())
	d.Own().remote.Restore(held, armed && !d.c.Guarded())
}
