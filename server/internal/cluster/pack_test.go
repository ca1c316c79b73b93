package cluster

import (
	"encoding/json"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/testing/fill"
)

// sent returns a message as another node would read it.
func sent[M proto.Message](t *testing.T, message M) M {
	t.Helper()
	encoded, err := proto.Marshal(message)
	received := message.ProtoReflect().New().Interface()
	if err == nil {
		err = proto.Unmarshal(encoded, received)
	}
	if err != nil {
		t.Fatal(err)
	}
	return received.(M)
}

func arrived(t *testing.T, path string, got, want any) {
	t.Helper()
	gotText, _ := json.Marshal(got)
	if wantText, err := json.Marshal(want); err != nil || string(gotText) != string(wantText) {
		t.Fatalf("%T%s does not cross between nodes: it needs a field in stage.proto, and a line each to pack and unpack it\n got %s\nwant %s",
			want, path, gotText, wantText)
	}
}

func carries[T any, M proto.Message](t *testing.T, pack func(T) M, unpack func(M) T) {
	t.Helper()
	for path, value := range fill.OneByOne[T](t) {
		arrived(t, path, unpack(sent(t, pack(value))), value)
	}
}

func TestEveryFieldCrossesBetweenNodes(t *testing.T) {
	carries(t, packCommand, unpackCommand)
	carries(t, packPresence, unpackPresence)
	carries(t, packSummary, unpackSummary)
	carries(t, packStudy, unpackStudy)
	carries(t, packMove, unpackMove)
	carries(t, packHandover, unpackHandover)
	synctest.Test(t, func(t *testing.T) {
		for path, scene := range fill.OneByOne[*stage.Scene](t) {
			scene.At = time.Now().Add(-time.Second)
			scene.Encode()
			got, err := unpackScene(sent(t, packScene(scene)))
			if err != nil {
				t.Fatal(err)
			}
			arrived(t, path, got, scene)
		}
	})
}

func TestASeatsInputsCrossInTheirOrder(t *testing.T) {
	var seat reducer.SeatHandover
	for run := range uint32(20) {
		seat.Inputs.Note(run+1, 100+run)
	}
	if got := unpackSeatHandover(sent(t, packSeatHandover(seat))); got != seat {
		t.Fatalf("got %v, want %v", got, seat)
	}
}

func TestWhatIsAbsentStaysAbsent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scene := &stage.Scene{At: time.Now(), Picture: stage.Picture{Table: &pb.Table{}}}
		scene.Encode()
		got, err := unpackScene(sent(t, packScene(scene)))
		if err != nil {
			t.Fatal(err)
		}
		arrived(t, "", got, scene)
	})
}

// The schema carries these as plain numbers, so buf cannot guard them.
func TestConstantsKeepTheirNumbers(t *testing.T) {
	const want = "[1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21] [0 1 2 3 4 5 6 7 8 9 10 11] [0 1 2 3 4] [0 1 2 3 4 5 6 7 8]"
	got := fmt.Sprintf("%d %d %d %d", []stage.Verb{
		stage.Arrow, stage.Back, stage.OK, stage.PointSquare, stage.PointOption, stage.Play, stage.Menu, stage.Restore, stage.Sit,
		stage.Seed, stage.Resign, stage.Claim, stage.Offer, stage.Accept, stage.Decline, stage.Discard, stage.Abort,
		stage.Hint, stage.Step, stage.Jump, stage.Switch,
	}, []review.Moment{
		review.AtStart, review.AtRoll, review.AtDecision, review.Guessing, review.GuessComplete, review.AtAction,
		review.AtBlockedRoll, review.AtBlockedNotice, review.AtDoubleOffered, review.AtDoubleAccepted, review.AtEnd, review.AtBest,
	}, []review.Verdict{review.NotGuessed, review.Wrong, review.Right, review.Better, review.Seen}, []review.Fault{
		review.AsGood, review.Weaker, review.MissesWin, review.AllowsWin, review.ExposesKing, review.ThreatensLess, review.LessMaterial, review.ExposesPiece, review.FreesLess,
	})
	if got != want {
		t.Fatalf("the numbers are %s, want %s", got, want)
	}
}
