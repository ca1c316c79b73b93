package device

import (
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// leastCrowd is the audience from which sharing a view saves more than it costs.
const leastCrowd = 8

// CrowdView is ViewFor for one of many spectators who only watch, and returns nil for any other viewer.
// The first of them draws and encodes the screen and the table, and the rest get those as unknown fields.
func (d *Device) CrowdView(source *Source, canvas *Canvas, now time.Time) *pb.View {
	c := &d.c
	if c.Game == nil || c.Game.Scene.Table.GetAudience() < leastCrowd || source != d.Own() || !screens.OnlyWatching(c) {
		return nil
	}
	g, in, style, bookmark := c.Game, d.Language(source), c.Profile.GetSettings().GetStyle(), d.Bookmark()
	like := stage.Likeness{In: in, Flipped: g.Flipped, Guided: g.Guided(), Via: g.Focus.Via, OwnBytes: len(bookmark) + proto.Size(style)}
	common := g.Scene.SharedView(like, func() protoreflect.RawFields {
		view, scene := d.viewIn(in, canvas, now)
		view.Focus, view.TableAgeMs, view.Style, view.Bookmark = nil, 0, nil, nil
		encoded, err := proto.Marshal(view)
		if err != nil {
			panic(err) // only invalid UTF-8 fails, and every text came through protobuf
		}
		return append(encoded, scene.EncodedIn(in, c.Player)...)
	})
	canvas.view = pb.View{Focus: &canvas.focus, TableAgeMs: g.Scene.AgeMs(now), Style: style, Bookmark: bookmark}
	canvas.focus.Revision = &canvas.revision
	d.Focus(&canvas.focus)
	canvas.view.ProtoReflect().SetUnknown(common)
	return &canvas.view
}
