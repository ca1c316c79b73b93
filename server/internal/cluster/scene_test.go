package cluster

import (
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func TestTheOutlookThatRelease1SendsToAllIsKeptFromPlayers(t *testing.T) {
	sent := &pb.Table{WhiteChance: new(uint32(700)), White: &pb.Player{}, Black: &pb.Player{KingDanger: 91}}
	encoded, err := proto.Marshal(&pb.View{Table: sent})
	if err != nil {
		t.Fatal(err)
	}
	shown := &message{Scene: &stage.Scene{Picture: stage.Picture{Encoded: encoded}, Seats: [2]stage.SeatScene{{Player: "white"}, {Player: "black"}}}}
	scene, err := shown.unpackScene()
	if err != nil {
		t.Fatal(err)
	}
	for device, want := range map[string]*pb.Table{"fan": sent, "black": {White: &pb.Player{}, Black: &pb.Player{}}} {
		got, encoded := scene.TableFor(device)
		view := &pb.View{}
		if err := proto.Unmarshal(encoded, view); err != nil || !proto.Equal(got, want) || !proto.Equal(view.GetTable(), want) {
			t.Errorf("%s gets {%v}, encoded as {%v}: %v", device, got, view, err)
		}
	}
}
