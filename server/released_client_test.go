package server

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
)

// surrounded lets every black piece take the white king, so that any roll wins.
const surrounded = "8/8/8/2npr3/3kKq2/3b4/P7/8 w - - 0 1 PPP"

func TestAClientOfRelease1PlaysWholeGames(t *testing.T) {
	t.Parallel()
	for _, subprotocol := range []string{"rollroom.v1", "rollroom.v1+json"} {
		t.Run(subprotocol, func(t *testing.T) {
			address := start(t, Config{DataDir: t.TempDir()}).address
			playOldDiceChess(t, address, subprotocol)

			players := seatOldClients(t, address, subprotocol, `"variant":"orthodox"`)
			for i, action := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
				players[i%2].move(action)
			}
			expectBlackToWin(t, players, "ENDING_CHECKMATE")
		})
	}
}

// playOldDiceChess plays a turn on given dice and one on the server's, and returns the game's id.
func playOldDiceChess(t *testing.T, address, subprotocol string) (game string) {
	everyone := seatOldClients(t, address, subprotocol, `"dfen":"`+surrounded+`"`)
	white, black := everyone[0], everyone[1]
	for _, action := range []string{"a2a3", "a3a4", "a4a5"} {
		white.move(action)
	}
	black.until(func() bool { return black.view.Screen.Prompt.ID == "prompt.roll" })
	black.press("OK")
	black.move(black.view.Choices[0].Square + "e4")
	expectBlackToWin(t, everyone, "ENDING_KING_CAPTURED")
	return white.view.Table.Game
}

// seatOldClients returns White, Black and a spectator.
func seatOldClients(t *testing.T, address, subprotocol, settings string) []*oldClient {
	white, black, viewer := dialOld(t, address, subprotocol), dialOld(t, address, subprotocol), dialOld(t, address, subprotocol)
	white.input(`"create":{"mode":"MODE_ONLINE",` + settings + `}`)
	black.input(`"join":{"code":"` + white.view.Screen.Invitation.Code + `"}`)
	viewer.input(`"watch":{"game":"` + white.view.Table.Game + `"}`)
	return []*oldClient{white, black, viewer}
}

func expectBlackToWin(t *testing.T, everyone []*oldClient, ending string) {
	for _, c := range everyone {
		c.until(func() bool { return c.view.Screen.Name == "result" })
		if got := c.view.Table.Result; got.Winner != "SIDE_BLACK" || got.Ending != ending {
			t.Errorf("the result is %+v, want Black's win by %s", got, ending)
		}
	}
}

// oldClient knows the schema as release 1 published it, and none of today's generated code.
type oldClient struct {
	t             *testing.T
	schema        *protoregistry.Files
	socket        *websocket.Conn
	binary        bool
	seq, answered int
	view          oldView
}

type oldView struct {
	Screen struct {
		ID         uint32
		Name       string
		Prompt     struct{ ID string }
		Invitation struct{ Code string }
	}
	Table struct {
		Game, Commitment string
		Result           struct{ Winner, Ending string }
	}
	Choices   []oldChoice
	Focus     oldFocus
	WantsSeed bool
}

type oldChoice struct {
	Square string
	Press  []int
}

type oldFocus struct {
	Revision map[string]uint32
	Cursor   string
}

func dialOld(t *testing.T, address, subprotocol string) *oldClient {
	image, err := os.ReadFile("testdata/release-1/protocol.binpb")
	must(t, err)
	var files descriptorpb.FileDescriptorSet
	must(t, proto.Unmarshal(image, &files))
	c := &oldClient{t: t, binary: !strings.HasSuffix(subprotocol, "json")}
	c.schema, err = protodesc.NewFiles(&files)
	must(t, err)
	c.socket, _, err = websocket.Dial(bounded(t), "ws://"+address+"/ws", &websocket.DialOptions{Subprotocols: []string{subprotocol}}) //nolint:bodyclose // the library closes it
	must(t, err)
	t.Cleanup(func() { _ = c.socket.CloseNow() })
	c.send(`{"hello":{"run":1}}`)
	c.until(func() bool { return c.view.Screen.Name == "home" })
	return c
}

func (c *oldClient) message(name protoreflect.FullName) proto.Message {
	descriptor, err := c.schema.FindDescriptorByName("rollroom.v1." + name)
	must(c.t, err)
	return dynamicpb.NewMessage(descriptor.(protoreflect.MessageDescriptor))
}

func (c *oldClient) send(text string) {
	message, kind, marshal := c.message("ClientMessage"), websocket.MessageText, protojson.Marshal
	if c.binary {
		kind, marshal = websocket.MessageBinary, proto.Marshal
	}
	must(c.t, protojson.Unmarshal([]byte(text), message))
	frame, err := marshal(message)
	must(c.t, err)
	must(c.t, c.socket.Write(bounded(c.t), kind, frame))
}

// decode returns, as JSON, what the old schema makes of a frame.
func (c *oldClient) decode(frame []byte) []byte {
	message, unmarshal := c.message("ServerMessage"), protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal
	if c.binary {
		unmarshal = proto.Unmarshal
	}
	must(c.t, unmarshal(frame, message))
	text, err := protojson.Marshal(message)
	must(c.t, err)
	return text
}

// until deals with frames until the condition holds. A refusal fails the test.
func (c *oldClient) until(condition func() bool) {
	for ctx := bounded(c.t); !condition(); {
		_, frame, err := c.socket.Read(ctx)
		if err != nil {
			c.t.Fatalf("%v; the last view: %+v", err, c.view)
		}
		var message struct {
			Answered  int
			Answers   []struct{ Refusal any }
			View      *oldView
			Focus     *oldFocus
			Heartbeat json.RawMessage
		}
		must(c.t, json.Unmarshal(c.decode(frame), &message))
		for _, answer := range message.Answers {
			if answer.Refusal != nil {
				c.t.Fatalf("refused: %v", answer.Refusal)
			}
		}
		c.answered = max(c.answered, message.Answered)
		switch {
		case message.Heartbeat != nil:
			c.send(fmt.Sprintf(`{"heartbeat":%s}`, message.Heartbeat))
		case message.Focus != nil:
			c.view.Focus = *message.Focus
		case message.View != nil:
			if c.view = *message.View; c.view.WantsSeed {
				c.send(`{"seed":{"commitment":"` + c.view.Table.Commitment + `","text":"an old client's"}}`)
			}
		}
	}
}

func (c *oldClient) input(kind string) {
	c.seq++
	revision, _ := json.Marshal(c.view.Focus.Revision)
	c.send(fmt.Sprintf(`{"input":{"seq":%d,"screen":%d,"revision":%s,%s}}`, c.seq, c.view.Screen.ID, revision, kind))
	c.until(func() bool { return c.answered == c.seq })
}

func (c *oldClient) press(button string) {
	for _, phase := range []string{"DOWN", "UP"} {
		c.input(`"key":{"button":"BUTTON_` + button + `","phase":"KEY_PHASE_` + phase + `"}`)
	}
}

// move waits for its turn, and plays an action such as "e2e4" with the arrows and OK.
func (c *oldClient) move(action string) {
	c.until(func() bool { return c.view.Screen.Prompt.ID == "prompt.pick" })
	for _, square := range []string{action[:2], action[2:]} {
		for _, button := range append(c.arrowsTo(square), "OK") {
			c.press(button)
		}
	}
}

func (c *oldClient) arrowsTo(square string) []string {
	choices := c.view.Choices
	from := slices.IndexFunc(choices, func(choice oldChoice) bool { return choice.Square == c.view.Focus.Cursor })
	routes := map[int][]string{from: nil}
	for queue := []int{from}; from >= 0 && len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if choices[at].Square == square {
			return routes[at]
		}
		for arrow, to := range choices[at].Press {
			if _, seen := routes[to]; !seen {
				routes[to] = append(slices.Clone(routes[at]), []string{"UP", "DOWN", "LEFT", "RIGHT"}[arrow])
				queue = append(queue, to)
			}
		}
	}
	c.t.Fatalf("no arrows lead to %s in %+v", square, c.view)
	return nil
}
