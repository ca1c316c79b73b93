package device

import (
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// layerText matches every row key and subject that a screen can have.
var layerText = regexp.MustCompile(`^[!-~]{0,32}$`)

// place is what a bookmark holds beside the screens.
type place struct {
	game                 string
	flipped, resultShown bool
	cursor, via          string
	option               int
}

// lastBookmark is kept because most views of a game have the same one.
type lastBookmark struct {
	place   place
	stack   []layer
	encoded []byte
}

// Bookmark returns the device's screens in a form that Restore can open on any server.
func (d *Device) Bookmark() []byte {
	at := place{game: d.game, flipped: d.flipped, resultShown: d.resultShown}
	if d.scene != nil && d.onTurn() {
		at.option, at.via = d.focus.Option, d.focus.Via
		if !d.seesFocus() {
			at.cursor = d.focus.Cursor
		}
	}
	if last := &d.bookmark; at != last.place || !slices.Equal(d.stack, last.stack) {
		*last = lastBookmark{at, append(last.stack[:0], d.stack...), slices.Clip(encode(at.with(d.stack)))}
	}
	return d.bookmark.encoded
}

func (p place) with(stack []layer) *stored.Bookmark {
	bookmark := &stored.Bookmark{Game: p.game, Flipped: p.flipped, ResultShown: p.resultShown, Cursor: p.cursor, Via: p.via, Option: uint32(p.option)}
	for _, l := range stack {
		bookmark.Layers = append(bookmark.Layers,
			&stored.Layer{Name: l.name, Row: l.row, Subject: l.subject, Page: uint32(l.page), Unasked: l.unasked})
	}
	return bookmark
}

// BoardBookmark returns the bookmark of a device that has just entered a game.
func BoardBookmark(game string) []byte {
	return encode(&stored.Bookmark{Game: game, Layers: []*stored.Layer{{Name: homeScreen}, {Name: boardScreen}}})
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
	for i, l := range bookmark.GetLayers() {
		if !layerText.MatchString(l.GetRow()) || !layerText.MatchString(l.GetSubject()) || i > 0 && !d.mayOpen(l.GetName(), scene) {
			break
		}
		if i > 0 {
			d.open(l.GetName(), l.GetSubject())
		}
		top := d.top()
		top.row, top.page, top.unasked = l.GetRow(), int(l.GetPage()%(1<<16)), l.GetUnasked() && i > 0
	}
	if d.has(boardScreen) {
		d.game, d.flipped, d.resultShown = scene.ID, bookmark.GetFlipped(), bookmark.GetResultShown()
		d.Show(scene, focus, d.now)
	}
}

func (d *Device) mayOpen(name string, scene *stage.Scene) bool {
	switch {
	case len(d.stack) >= maxLayers || d.has(name):
		return false
	case name == boardScreen:
		return scene != nil && (len(d.stack) == 1 || len(d.stack) <= 3 && d.top().name == channelScreen)
	case d.has(boardScreen) && scene.Study != nil:
		return d.reviewBuilder(name) != nil || name == menuScreen || name == shareScreen
	case d.has(boardScreen):
		return d.dialogBuilder(name) != nil && d.reviewBuilder(name) == nil || name == settingsScreen || name == looksScreen || name == phoneScreen
	default:
		return d.dialogBuilder(name) == nil && d.builder(name) != nil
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
	if d.top().name == boardScreen && d.scene.Stamp.Stale(stage.RevisionOf(resume.GetFocus().GetRevision()), true) {
		armed = false
	}
	d.Own().remote.SetBlurred(resume.GetBlurred())
	d.Own().remote.Restore(held, armed && !d.guarded())
}
