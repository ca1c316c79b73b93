package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
)

// parrot is a host and its one session. It shows each key as the cursor, except
// that Menu is stale, Back leaves the table and a repeat of Up is unsupported.
type parrot struct {
	peer    gateway.Peer
	frames  chan *pb.ServerMessage
	flipped bool
}

func (p *parrot) Open(_ context.Context, _ *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	p.peer = peer
	p.frames <- &pb.ServerMessage{Kind: &pb.ServerMessage_Welcome{}}
	p.frames <- &pb.ServerMessage{Kind: &pb.ServerMessage_View{View: &pb.View{}}}
	return p, nil
}

func (p *parrot) Handle(input *pb.Input) {
	reply := &pb.ServerMessage{Answered: input.GetSeq()}
	refuse := func(reason pb.Reason, text string) {
		reply.Answers = []*pb.Answer{{Seq: input.GetSeq(), Refusal: &pb.Refusal{Reason: reason, Text: &pb.Text{Text: text}}}}
	}
	switch key, create := input.GetKey(), input.GetCreate(); {
	case input.GetConfigure() != nil:
		p.flipped = input.GetConfigure().GetTurnBoard()
	case create.GetDfen() == "bad":
		refuse(pb.Reason_REASON_BAD_POSITION, "A board has eight ranks.")
	case create.GetMode() == pb.Mode_MODE_HOT_SEAT:
		reply.Kind = &pb.ServerMessage_View{View: &pb.View{
			Table: &pb.Table{Board: &pb.Board{Rows: []string{"r...k..r", "............"}}},
			Focus: &pb.Focus{InHand: fmt.Sprint("flipped ", p.flipped)},
		}}
	case key.GetButton() == pb.Button_BUTTON_MENU:
		refuse(pb.Reason_REASON_STALE, "")
	case key.GetButton() == pb.Button_BUTTON_BACK:
		reply.Kind = &pb.ServerMessage_View{View: &pb.View{}}
	case key.GetButton() == pb.Button_BUTTON_UP && key.GetPhase() == pb.KeyPhase_KEY_PHASE_REPEAT:
		refuse(pb.Reason_REASON_UNSUPPORTED, "Not here.")
	default:
		reply.Kind = &pb.ServerMessage_Focus{Focus: &pb.Focus{Cursor: fmt.Sprint(key.GetButton(), " ", key.GetPhase())}}
	}
	p.frames <- reply
	p.peer.Wake()
}

func (p *parrot) Next() *pb.ServerMessage {
	if len(p.frames) == 0 {
		return nil
	}
	return <-p.frames
}

func (*parrot) Seed(*pb.Seed)               {}
func (*parrot) Refuse(*pb.Input, pb.Reason) {}
func (*parrot) Close()                      {}

func runKeysOnParrot(t *testing.T, command keysCommand, input string) ([]string, error) {
	sockets := gateway.New(&parrot{frames: make(chan *pb.ServerMessage, 2)}, gateway.Options{})
	server := httptest.NewServer(sockets)
	defer server.Close()
	command.URL = []string{server.URL}
	var out strings.Builder
	err := command.Run(t.Context(), streams{in: strings.NewReader(input), out: &out})
	if err := sockets.Shutdown(t.Context()); err != nil {
		t.Error(err)
	}
	return strings.FieldsFunc(out.String(), func(c rune) bool { return c == '\n' }), err
}

func TestKeysPrintsALineForEachKey(t *testing.T) {
	lines, err := runKeysOnParrot(t, keysCommand{Flip: true}, "\ufeffLeft\r\n\r\n +ok \n=OK\n-ok\nmenu\nback")
	want := `{"cursor":null,"selected":"flipped true","placement":"r3k2r/12"}
{"cursor":"BUTTON_LEFT KEY_PHASE_PRESS","selected":null,"placement":"r3k2r/12"}
{"cursor":"BUTTON_OK KEY_PHASE_DOWN","selected":null,"placement":"r3k2r/12"}
{"cursor":"BUTTON_OK KEY_PHASE_REPEAT","selected":null,"placement":"r3k2r/12"}
{"cursor":"BUTTON_OK KEY_PHASE_UP","selected":null,"placement":"r3k2r/12"}
{"cursor":"BUTTON_OK KEY_PHASE_UP","selected":null,"placement":"r3k2r/12"}
{"cursor":null,"selected":null,"placement":null}`
	if got := strings.Join(lines, "\n"); err != nil || got != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestKeysNamesTheCauseOfAFailure(t *testing.T) {
	for _, test := range []struct {
		dfen, input, want string
		lines             int
	}{
		{"bad", "ok\n", "cannot start the game: A board has eight ranks.", 0},
		{"good", "up\n\nenter\nok\n", `line 3: "enter" is not a key`, 2},
		{"good", "+\n", `line 1: "+" is not a key`, 1},
		{"good", "=up\n", "line 1: Not here.", 1},
	} {
		lines, err := runKeysOnParrot(t, keysCommand{DFEN: test.dfen}, test.input)
		if !strings.HasPrefix(fmt.Sprint(err), test.want) || len(lines) != test.lines {
			t.Errorf("%q: got %d lines and %v, want %d and %s", test.input, len(lines), err, test.lines, test.want)
		}
	}
}
