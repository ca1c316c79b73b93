package phrase

import (
	"errors"
	"fmt"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestArgumentsStayText(t *testing.T) {
	got := New("won", "%s beat %s", "100%s", "%d")
	if want := (&pb.Text{Id: "won", Text: "100%s beat %d", Args: []string{"100%s", "%d"}}); !proto.Equal(got, want) {
		t.Errorf("got {%v}, want {%v}", got, want)
	}
	if got := New("sure", "100% sure").GetText(); got != "100% sure" {
		t.Errorf("without arguments, got %q", got)
	}
}

func TestRefusalIsFoundThroughWrapping(t *testing.T) {
	err := fmt.Errorf("joining: %w", Refuse(pb.Reason_REASON_ROOM_FULL, "full", "%s is full.", "It"))
	got, known := RefusalOf(err)
	if !known || got.GetReason() != pb.Reason_REASON_ROOM_FULL || got.GetText().GetId() != "refusal.full" || err.Error() != "joining: It is full." {
		t.Errorf("%q gives {%v}, %v", err, got, known)
	}
}

func TestOtherErrorsNeverReachAClient(t *testing.T) {
	if got, known := RefusalOf(errors.New("redis: wrong password")); known || got.GetText().GetId() != "refusal.failed" || got.GetReason() != pb.Reason_REASON_PAUSED {
		t.Errorf("got {%v}, %v", got, known)
	}
}
