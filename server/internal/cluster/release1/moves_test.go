package release1

import (
	"fmt"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
)

func spell(w *wire.Wording) string {
	if w.GetKey() == "" {
		return w.GetLiteral()
	}
	return fmt.Sprint(w.GetKey(), wire.Each(w.GetArgs(), spell))
}

func TestAMoveOrAHintThatCameInEnglishIsTakenApart(t *testing.T) {
	for english, want := range map[string]string{
		"white pawn from e2 to e4": "action.move[piece.white[pawn] e2 e4]",
		"black king castles to g8": "action.castling[piece.black[king] g8]",
		"black lion passes":        "action.pass[piece.black[lion]]",

		"Taken back: white pawn from b7 takes the rook on a8 and becomes a queen":        "action.undone[action.promotion[action.capture[piece.white[pawn] b7 rook a8] queen]]",
		"white ox from a9 to a10 and drops the pawn on a9":                               "action.unload[action.move[piece.white[ox] a9 a10] pawn a9]",
		"white lion from d4 to e5 takes the pawn on d5 and the war horse on e5 and more": "action.taking[piece.white[lion] d4 e5 list.and[list.and[piece.on[pawn d5] piece.on[war horse e5]] list.more[]]]",
	} {
		spoken := &pb.Text{Text: english}
		shown, err := proto.Marshal(&pb.View{Table: &pb.Table{LastActions: []*pb.Action{{Spoken: spoken}}}})
		must(t, err)
		encoded, err := encoding.Marshal(packet{Messages: []message{{Verb: showRoom, Scene: &scene{Encoded: shown, Hint: spoken}}}})
		must(t, err)
		decoded, err := codec.Decode(encoded)
		must(t, err)
		got := decoded.Messages[0].GetShow().GetScene()
		if move, hint := spell(got.GetSpoken()[0]), spell(got.GetChoosing().GetHintWording()); move != want || hint != want {
			t.Errorf("%q is the move %s and the hint %s", english, move, hint)
		}
	}
}
