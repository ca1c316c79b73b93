// Package inspect describes rooms to an operator. It never gives away the dice to come.
package inspect

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/loader"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Room is a room at a glance.
type Room struct {
	ID       string `json:"id"`
	Mode     string `json:"mode"`
	Phase    string `json:"phase"`
	White    string `json:"white"`
	Black    string `json:"black"`
	Turn     uint32 `json:"turn"`
	Position string `json:"position"`
	Audience int    `json:"audience"`
	Paused   bool   `json:"paused,omitempty"`
}

// Describe sums up what a room shows.
func Describe(scene *stage.Scene) Room {
	view := scene.Table
	return Room{
		ID: scene.ID, Mode: word(view.GetMode().String()), Phase: word(view.GetPhase().String()),
		White: view.GetWhite().GetName(), Black: view.GetBlack().GetName(),
		Turn: view.GetTurn(), Position: view.GetPosition(), Audience: scene.Audience, Paused: view.GetPaused(),
	}
}

// word turns MODE_HOT_SEAT into hot_seat.
func word(constant string) string {
	_, name, _ := strings.Cut(constant, "_")
	return strings.ToLower(name)
}

// Stored is all that the store holds of a room.
type Stored struct {
	Room
	// Node is the last to have held it.
	Node string `json:"node"`
	// Archived is set for a game that has left the store.
	Archived bool `json:"archived,omitempty"`
	// Fault says why the log cannot be replayed.
	Fault  string            `json:"fault,omitempty"`
	Events []json.RawMessage `json:"events"`
}

// Load reads a room without disturbing its node.
func Load(ctx context.Context, s store.Store, id string) (*Stored, error) {
	lease, err := s.Holder(ctx, id)
	archived := errors.Is(err, store.ErrNotFound) // if it can be read all the same
	if err != nil && !archived {
		return nil, err
	}
	entries, err := s.Read(ctx, id)
	if err != nil {
		return nil, err
	}
	events, err := room.Decode(entries)
	if err != nil {
		return nil, err
	}
	if err := player.TombstonesIn(s).Redact(ctx, events); errors.Is(err, text.ErrNoGame) {
		return nil, store.ErrNotFound
	} else if err != nil {
		return nil, err
	}
	found := &Stored{Room: Room{ID: id}, Node: lease.Node().String()}
	if t, err := loader.New(nil, nil, nil, 0)(id, events, lease.Epoch(), time.Now()); errors.Is(err, games.ErrMissing) {
		found.Fault = archive.RulesMissing(gameName(events[0])).Error()
	} else if err != nil {
		found.Fault = err.Error()
	} else {
		_, scene, _ := t.Draw(time.Now())
		found.Room = Describe(scene)
	}
	if archived {
		found.Node, found.Archived = "", true
	}
	for _, event := range events {
		if created := event.GetCreated(); created != nil {
			created.Secret = nil
		}
		line, err := protojson.Marshal(event)
		if err != nil {
			return nil, err
		}
		found.Events = append(found.Events, line)
	}
	return found, nil
}

// gameName returns the name of the variant with which a match or a review opens.
func gameName(opening *stored.Event) string {
	return cmp.Or(opening.GetCreated().GetSetup(), opening.GetReviewOpened().GetScript().GetSetup()).GetVariant().GetName()
}
