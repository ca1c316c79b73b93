package text

import (
	"errors"
	"fmt"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestWording(t *testing.T) {
	for name, c := range map[string]struct {
		text Text
		want *pb.Text
	}{
		"nothing":            {Text{}, nil},
		"no arguments":       {New("verdict.draw"), &pb.Text{Id: "verdict.draw", Text: "Draw"}},
		"a name stays text":  {New("verdict.wins", "{{.who}} 100%s <b>"), &pb.Text{Id: "verdict.wins", Text: "{{.who}} 100%s <b> wins", Args: []string{"{{.who}} 100%s <b>"}}},
		"a text in a text":   {New("verdict.wins", Side(pb.Side_SIDE_BLACK)), &pb.Text{Id: "verdict.wins", Text: "Black wins", Args: []string{"Black"}}},
		"a singular":         {New("points", 1), &pb.Text{Id: "points", Text: "1 point", Args: []string{"1"}}},
		"a plural":           {New("points", uint32(4)), &pb.Text{Id: "points", Text: "4 points", Args: []string{"4"}}},
		"one id of several":  {New("confirm.yes#resign"), &pb.Text{Id: "confirm.yes", Text: "Resign"}},
		"one of a family":    {New("quick.*", 5).Member("5+3"), &pb.Text{Id: "quick.5+3", Text: "5 minutes", Args: []string{"5"}}},
		"a prompt":           {New("prompt.only_choice"), &pb.Text{Id: "prompt.only_choice", Text: "Only one choice · Back: stop"}},
		"a prompt with name": {New("prompt.handoff", "A · B: c"), &pb.Text{Id: "prompt.handoff", Text: "OK: over to A · B: c · Back: menu", Args: []string{"A · B: c"}}},
	} {
		if got := c.text.Wire(); !proto.Equal(got, c.want) {
			t.Errorf("%s: got {%v}, want {%v}", name, got, c.want)
		}
	}
}

func TestAPromptsHintsKeepANameWhole(t *testing.T) {
	got := &pb.Screen{Hints: New("prompt.handoff", "A · B: c").Hints()}
	want := &pb.Screen{Hints: []*pb.Hint{
		{Key: pb.HintKey_HINT_KEY_OK, Name: "OK", Effect: "over to A · B: c"},
		{Key: pb.HintKey_HINT_KEY_MENU, Name: "Back", Effect: "menu"},
	}}
	if !proto.Equal(got, want) {
		t.Errorf("got {%v}", got)
	}
}

func TestARefusalIsFoundThroughWrapping(t *testing.T) {
	err := fmt.Errorf("joining: %w", Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.crowded"))
	got, known := RefusalOf(err)
	if !known || got.GetReason() != pb.Reason_REASON_ROOM_FULL || got.GetText().GetId() != "refusal.crowded" {
		t.Errorf("%q gives {%v}, %v", err, got, known)
	}
}

func TestOtherErrorsNeverReachAClient(t *testing.T) {
	if got, known := RefusalOf(errors.New("redis: wrong password")); known || got.GetText().GetId() != "refusal.failed" {
		t.Errorf("got {%v}, %v", got, known)
	}
}
