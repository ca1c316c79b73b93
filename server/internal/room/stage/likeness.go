package stage

import (
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Likeness is what two spectators who only watch must have in common to be sent the same view of a scene.
type Likeness struct {
	In      *text.Language
	Flipped bool
	Guided  byte   // the piece that the guide describes
	Via     string // the squares chosen so far
	// OwnBytes is the size of what each adds to the view, which decides how much else fits.
	OwnBytes int
}

// sharedViews are the encoded views of a scene that its spectators have drawn so far.
type sharedViews struct {
	mu    sync.Mutex
	drawn map[Likeness]protoreflect.RawFields
}

// SharedView returns what draw gave the first spectator of that likeness.
func (p *Picture) SharedView(like Likeness, draw func() protoreflect.RawFields) protoreflect.RawFields {
	views := &p.shared.views
	views.mu.Lock()
	defer views.mu.Unlock()
	if views.drawn == nil {
		views.drawn = map[Likeness]protoreflect.RawFields{}
	}
	view, ok := views.drawn[like]
	if !ok {
		view = draw()
		views.drawn[like] = view
	}
	return view
}
