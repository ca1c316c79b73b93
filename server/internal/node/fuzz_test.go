package node_test

import (
	"bytes"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

const maxFuzzedFrames = 32

var betweenFrames = []byte("\xff\xff")

// Whatever a player of one game and a spectator of another send, no panic
// follows, no frame is too large, and the watched game is as it was.
func FuzzFrames(f *testing.F) {
	input := func(i *pb.Input) *pb.ClientMessage { return &pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: i}} }
	press := func(b pb.Button) *pb.ClientMessage { return input(key(b, pb.KeyPhase_KEY_PHASE_PRESS)) }
	resume := &pb.Resume{Answered: 1, ResendThrough: 3, Bookmark: device.BoardBookmark("game"), Focus: &pb.Focus{Cursor: "a2"}, Held: []pb.Button{ok}}
	for _, messages := range [][]*pb.ClientMessage{
		{press(left), press(ok), press(ok), press(back), press(down), press(ok), press(servertest.Menu)},
		{input(key(ok, pressed)), input(&pb.Input{Kind: &pb.Input_Blurred{Blurred: true}}), input(key(ok, released))},
		{input(&pb.Input{Kind: &pb.Input_Play{Play: &pb.Play{Action: "e2e4"}}}), input(&pb.Input{Seq: 9, Screen: 1})},
		{input(&pb.Input{Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Square{Square: "e2"}}}})},
		{input(&pb.Input{Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Row{Row: 1}}}})},
		{input(&pb.Input{Kind: &pb.Input_Create{Create: &pb.Create{Mode: againstBot, Dfen: threePawns, Bot: "easy", TimeControl: &pb.TimeControl{InitialSeconds: 1}}}})},
		{input(&pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: "123456"}}}), input(&pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: "x"}}})},
		{input(&pb.Input{Kind: &pb.Input_Configure{Configure: &pb.Configure{}}}), {Kind: &pb.ClientMessage_Seed{Seed: &pb.Seed{Text: "x"}}}},
		{{Kind: &pb.ClientMessage_Hello{Hello: &pb.Hello{Resume: resume}}}, press(ok)},
	} {
		var frames [][]byte
		for _, message := range messages {
			frame, err := proto.Marshal(message)
			if err != nil {
				f.Fatal(err)
			}
			frames = append(frames, frame)
		}
		f.Add(bytes.Join(frames, betweenFrames))
	}
	f.Fuzz(func(t *testing.T, frames []byte) {
		run(t, func(t *testing.T, s *server) {
			white, black := friends(t, s, &pb.Create{Dfen: threePawns, Listed: true})
			player, _ := friends(t, s, &pb.Create{Dfen: threePawns, Doubling: true})
			fan := s.TV()
			equal(t, "watch", fan.Watch(white.Table().GetCode()), accepted)
			before := white.View().GetFocus()
			for _, frame := range bytes.SplitN(frames, betweenFrames, maxFuzzedFrames) {
				player.Inject(frame)
				fan.Inject(frame)
			}
			if after := white.View().GetFocus(); !proto.Equal(before, after) {
				t.Fatalf("the watched game went from %v to %v", before, after)
			}
			white.Move("e2e4")
			equal(t, "actions", black.Table().GetActionCount(), 1)
		})
	})
}
