package server

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

var recordTo = flag.String("record", "", "a conversation in which to write the server's frames, for a new release")

// A conversation is a client's frames after "→" and the server's after "←", in
// JSON. A Hello opens a new socket. The server may send more frames, more fields
// and longer lists than are written.

// drawn are the fields that differ from one run to the next. A client's frame is sent with the server's latest.
var drawn = []string{"token", "screen", "id", "epoch", "bookmark", "game", "code", "commitment", "tableAgeMs", "leftMs"}

func TestTheManualsFramesAreReal(t *testing.T) { converse(t, "../docs/protocol.md", false) }

func TestConversationsOfReleasedClientsStillHold(t *testing.T) {
	files, _ := filepath.Glob("testdata/conversation-*.txt")
	if len(files) == 0 {
		t.Fatal("there are none")
	}
	for _, file := range files {
		converse(t, file, true)
	}
}

func converse(t *testing.T, file string, mayReword bool) {
	text, err := os.ReadFile(file)
	must(t, err)
	lines := strings.Split(string(text), "\n")
	for _, subprotocol := range []string{"rollroom.v1+json", "rollroom.v1"} {
		p := party{t: t, address: start(t, Config{DataDir: t.TempDir()}).address, subprotocol: subprotocol, latest: map[string]any{}, mayReword: mayReword}
		heard := 0
		for i, line := range lines {
			if frame, ok := strings.CutPrefix(strings.TrimSpace(line), "→ "); ok {
				p.say(frame)
			} else if frame, ok := strings.CutPrefix(strings.TrimSpace(line), "← "); ok {
				got := p.hear(fmt.Sprint(file, ":", i+1), frame)
				if heard++; file == *recordTo {
					lines[i] = "← " + got
				}
			}
		}
		_ = p.socket.CloseNow()
		if heard == 0 {
			t.Errorf("%s has no frames", file)
		}
	}
	if file == *recordTo {
		must(t, os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o600))
	}
}

// party is the client's side.
type party struct {
	t                    *testing.T
	address, subprotocol string
	mayReword            bool
	socket               *websocket.Conn
	latest               map[string]any
}

func (p *party) binary() bool { return !strings.HasSuffix(p.subprotocol, "json") }

func (p *party) parse(frame []byte) (tree map[string]any) {
	must(p.t, json.Unmarshal(frame, &tree))
	return tree
}

// eachField visits the fields that hold no object.
func eachField(tree map[string]any, visit func(parent map[string]any, name string)) {
	for name, value := range tree {
		if object, ok := value.(map[string]any); ok {
			eachField(object, visit)
		} else {
			visit(tree, name)
		}
	}
}

func (p *party) say(written string) {
	tree := p.parse([]byte(written))
	if tree["hello"] != nil {
		p.dial()
	}
	eachField(tree, func(parent map[string]any, name string) {
		if slices.Contains(drawn, name) {
			parent[name] = p.latest[name]
		}
	})
	frame, _ := json.Marshal(tree)
	kind := websocket.MessageText
	if message := new(pb.ClientMessage); p.binary() {
		must(p.t, protojson.Unmarshal(frame, message))
		frame, _ = proto.Marshal(message)
		kind = websocket.MessageBinary
	}
	must(p.t, p.socket.Write(bounded(p.t), kind, frame))
}

func (p *party) dial() {
	if p.socket != nil {
		_ = p.socket.CloseNow()
	}
	var err error
	p.socket, _, err = websocket.Dial(bounded(p.t), "ws://"+p.address+"/ws", &websocket.DialOptions{Subprotocols: []string{p.subprotocol}}) //nolint:bodyclose // the library closes it
	must(p.t, err)
}

// hear reads up to the frame that is written, and returns all of that.
func (p *party) hear(place, written string) string {
	want, ctx := p.parse([]byte(written)), bounded(p.t)
	var passed []string
	for {
		_, frame, err := p.socket.Read(ctx)
		if err != nil {
			p.t.Fatalf("%s: no such frame came on %s, only\n%s", place, p.subprotocol, strings.Join(passed, "\n"))
		}
		if message := new(pb.ServerMessage); p.binary() {
			must(p.t, proto.Unmarshal(frame, message))
			frame, _ = protojson.Marshal(message)
		}
		got := p.parse(frame)
		eachField(got, func(parent map[string]any, name string) {
			if _, number := parent[name].(float64); name == "id" && number {
				p.latest["screen"] = parent[name]
			}
			p.latest[name] = parent[name]
		})
		frame, _ = json.Marshal(got)
		if passed = append(passed, string(frame)); p.covers(got, want) {
			return string(frame)
		}
	}
}

func (p *party) covers(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for name, value := range want {
			ok = ok && (p.varies(name, value) || p.covers(object[name], value))
		}
		return ok
	case []any:
		list, _ := got.([]any)
		for i, value := range want {
			if i >= len(list) || !p.covers(list[i], value) {
				return false
			}
		}
		return true
	default:
		return got == want
	}
}

func (p *party) varies(name string, value any) bool {
	switch value.(type) {
	case map[string]any:
		return false
	case string:
		if name == "id" { // of a text, and not of a screen
			return false
		}
	}
	return slices.Contains(drawn, name) || p.mayReword && (name == "text" || name == "args")
}
