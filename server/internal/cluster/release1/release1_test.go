package release1

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/fill"
)

var codec = Codec{Current: wire.Codec{}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Release 1 made the recording, from a message with every field set.
func TestTheFrozenTypesHaveTheFieldsThatRelease1Recorded(t *testing.T) {
	var fields []string
	for i, p := range []packet{
		{From: 7, Number: 1, Opens: true, Messages: fill.New[[]message](t)},
		{From: 7, Number: 2, Ends: true},
	} {
		encoded, err := encoding.Marshal(p)
		must(t, err)
		var decoded map[any]any
		must(t, cbor.Unmarshal(encoded, &decoded))
		decoded[uint64(2)] = "a random line"
		fields = append(fields, flatten(fmt.Sprint("packet", i+1), decoded)...)
	}
	recording, err := os.ReadFile("testdata/packets.txt")
	must(t, err)
	for line := range strings.Lines(string(recording)) {
		line = strings.TrimSpace(line)
		alwaysNull, isSceneAge := strings.HasSuffix(line, "<nil>"), strings.HasPrefix(line, "packet1.6[].15 ")
		if isSceneAge { // release 1 worked that out, so its value differs
			line = fmt.Sprint("packet1.6[].15 = ", fill.New[message](t).SceneAge)
		}
		if !alwaysNull && !slices.Contains(fields, line) {
			t.Errorf("release 1 sends and expects %s", line)
		}
	}
}

func flatten(path string, value any) (fields []string) {
	switch value := value.(type) {
	case map[any]any:
		for key, inner := range value {
			fields = append(fields, flatten(fmt.Sprint(path, ".", key), inner)...)
		}
		return fields
	case []any:
		return flatten(path+"[]", value[0])
	default:
		return []string{fmt.Sprint(path, " = ", value)}
	}
}

func TestEveryVerbKeepsItsFieldsThereAndBack(t *testing.T) {
	for verb, used := range map[uint8]string{
		1: "Mirror Room Device Presence", 2: "Command", 3: "Presence", 4: "Run", 5: "", 6: "", 7: "Device Run OnlyIfFree", 8: "Device",
		9: "Device Frame", 10: "Frame Reason", 32: "Refusal Gone Seq Games InUse Code Text", 33: "Mirror Focus Scene SceneAge",
		34: "Mirror", 35: "Frame", 64: "Code Text",
	} {
		full, want := fill.New[message](t), message{Verb: verb}
		for name := range strings.FieldsSeq("Call Link " + used) {
			reflect.ValueOf(&want).Elem().FieldByName(name).Set(reflect.ValueOf(full).FieldByName(name))
		}
		if got := oldMessage(want.current()); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v came back as %+v", want, got)
		}
	}
}

func TestOnlyRelease1IsSentCBOR(t *testing.T) {
	evict := &wire.Message{Kind: &wire.Message_Evict{Evict: &wire.Evict{Mirror: 3}}}
	for to, wantCBOR := range map[store.Node]bool{7: true, 8: false} {
		encoded, err := codec.Encode(to, peer.Packet[*wire.Message]{From: 2, Line: 5, Number: 1, Opens: true, Messages: []*wire.Message{evict}})
		must(t, err)
		if got := cbor.Unmarshal(encoded, &packet{}) == nil; got != wantCBOR {
			t.Errorf("node %v is sent %x", to, encoded)
		}
		got, err := codec.Decode(encoded)
		if err != nil || got.From != 2 || got.Line != 5 || len(got.Messages) != 1 || !proto.Equal(got.Messages[0], evict) {
			t.Errorf("node %v reads %v: %v", to, got, err)
		}
		if head, err := codec.Head(encoded); err != nil || head.From != 2 || head.Line != 5 || !head.Opens {
			t.Errorf("node %v reads the head %v: %v", to, head, err)
		}
		if _, err := codec.Head(encoded[:len(encoded)-1]); err == nil {
			t.Errorf("node %v reads the head of a packet that is cut short", to)
		}
	}
}

func TestTheOutlookThatRelease1SendsToAllIsTakenOutOfTheTable(t *testing.T) {
	shown, err := proto.Marshal(&pb.View{Table: &pb.Table{WhiteChance: new(uint32(700)), White: &pb.Player{}, Black: &pb.Player{KingDanger: 91}}})
	must(t, err)
	encoded, err := encoding.Marshal(packet{Messages: []message{{Verb: showRoom, Scene: &scene{Encoded: shown}}}})
	must(t, err)
	decoded, err := codec.Decode(encoded)
	must(t, err)
	got, view := decoded.Messages[0].GetShow().GetScene(), &pb.View{}
	must(t, proto.Unmarshal(got.GetView(), view))
	if !proto.Equal(view.GetTable(), &pb.Table{White: &pb.Player{}, Black: &pb.Player{}}) ||
		!proto.Equal(got.GetOutlook(), &wire.Outlook{WhiteChance: 700, BlackDanger: 91}) {
		t.Errorf("the table is {%v} and the outlook {%v}", view, got.GetOutlook())
	}
}
