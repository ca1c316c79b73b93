package cluster

import (
	"fmt"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// verb says what a message is for, and so which of its fields count.
type verb uint8

// Nodes of different releases share a cluster during an upgrade. So a verb and a
// field keep their numbers, and the fields of table's types their names.
const (
	// From the node that dialled.
	visitRoom    verb = 1  // Link, Mirror, Room, Device, Presence
	doCommand    verb = 2  // Link, Command
	attendRoom   verb = 3  // Link, Presence
	askLastInput verb = 4  // Link, Run; the reply has Seq
	leaveRoom    verb = 5  // Link
	listGames    verb = 6  // the reply has Games
	yieldDevice  verb = 7  // Device, Run, OnlyIfFree; the reply has InUse
	nudgeDevice  verb = 8  // Device
	openPhone    verb = 9  // Link, Device, Frame: a Hello; the reply may have Code
	phoneInput   verb = 10 // Link, Frame: an Input, Reason if it is refused
	wakeJob      verb = 11 // Text

	// From the node that was dialled.
	reply       verb = 32
	showRoom    verb = 33 // Mirror, Focus, Scene if it has changed
	evictMirror verb = 34 // Mirror
	phoneFrame  verb = 35 // Link, Frame: a ServerMessage

	// From either.
	closePhone verb = 64 // Link, Code, Text
)

type message struct {
	Verb verb `cbor:"1,keyasint"`
	// Call pairs a request with its reply. Without one there is no reply.
	Call   uint64 `cbor:"2,keyasint,omitempty"`
	Link   uint64 `cbor:"3,keyasint,omitempty"`
	Mirror uint64 `cbor:"4,keyasint,omitempty"`

	Room       string          `cbor:"5,keyasint,omitempty"`
	Device     string          `cbor:"6,keyasint,omitempty"`
	Presence   stage.Presence  `cbor:"7,keyasint,omitzero"`
	Command    *stage.Command  `cbor:"8,keyasint,omitempty"`
	Run        uint32          `cbor:"9,keyasint,omitempty"`
	Seq        uint32          `cbor:"10,keyasint,omitempty"`
	OnlyIfFree bool            `cbor:"11,keyasint,omitempty"`
	InUse      bool            `cbor:"12,keyasint,omitempty"`
	Games      []stage.Summary `cbor:"13,keyasint,omitempty"`

	Scene *stage.Scene `cbor:"14,keyasint,omitempty"`
	// SceneAge stands in for Scene.At, since two nodes' clocks differ.
	SceneAge time.Duration `cbor:"15,keyasint,omitempty"`
	Focus    stage.Focus   `cbor:"16,keyasint,omitzero"`

	Refusal *pb.Refusal `cbor:"17,keyasint,omitempty"`
	// Cause is the error behind a refusal that does not say why. It is for logs.
	Cause string `cbor:"23,keyasint,omitempty"`
	// Gone says that the room, or the link, is no longer on that node.
	Gone bool `cbor:"18,keyasint,omitempty"`

	Frame  []byte       `cbor:"19,keyasint,omitempty"`
	Reason pb.Reason    `cbor:"20,keyasint,omitempty"`
	Code   pb.CloseCode `cbor:"21,keyasint,omitempty"`
	Text   string       `cbor:"22,keyasint,omitempty"`
}

func (m *message) refusal() error {
	switch {
	case m.Cause != "":
		return fmt.Errorf("on another node: %s", m.Cause)
	case m.Refusal != nil:
		return text.Refusal{Refusal: m.Refusal}
	default:
		return nil
	}
}

// packScene leaves out the table, which travels as it is already encoded.
func (m *message) packScene(scene *stage.Scene) {
	packed := *scene
	packed.Table, packed.At = nil, time.Time{}
	m.Scene, m.SceneAge = &packed, time.Since(scene.At)
}

// unpackScene returns nil if the message has none.
func (m *message) unpackScene() (*stage.Scene, error) {
	if m.Scene == nil {
		return nil, nil
	}
	m.Scene.At = time.Now().Add(-m.SceneAge)
	return m.Scene, m.Scene.Decode()
}
