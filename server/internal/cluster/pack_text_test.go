package cluster

import (
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var german = text.Languages(nil).Tagged("de")

func sceneAfter(move text.Text) *stage.Scene {
	scene := &stage.Scene{
		Picture:  stage.Picture{Table: &pb.Table{LastActions: []*pb.Action{{Spoken: move.Wire()}}}, Spoken: []text.Text{move}},
		Choosing: stage.Choosing{Hint: move},
	}
	scene.Encode()
	return scene
}

func spokenIn(in *text.Language, scene *stage.Scene) string {
	return scene.TableIn(in, "").GetLastActions()[0].GetSpoken().GetText()
}

func TestAnotherNodeWordsAMoveFromItsParts(t *testing.T) {
	// A designer's name stays whole, though it reads like a part of a move.
	victims := text.And([]text.Text{text.New("piece.on", "black and more", "a8"), text.New("list.more")})
	move := text.New("action.promotion#variant", text.New("action.taking", text.New("piece.white", text.New("piece.pawn")), "b7", "b8", victims), "queen")
	got, err := unpackScene(sent(t, packScene(sceneAfter(move))))
	if err != nil {
		t.Fatal(err)
	}
	want := german.Word(move).GetText()
	if said, hint := spokenIn(german, got), german.Word(got.Hint).GetText(); said != want || hint != want || want == move.String() {
		t.Errorf("the move is %q and the hint %q, want %q", said, hint, want)
	}
}

func TestAMoveWithAPartFromALaterReleaseStaysInEnglish(t *testing.T) {
	packed := packScene(sceneAfter(text.New("action.pass", text.New("piece.white", "lion"))))
	packed.Spoken[0].Args[0].Key = "piece.grey"
	got, err := unpackScene(sent(t, packed))
	if err != nil {
		t.Fatal(err)
	}
	if said := spokenIn(german, got); said != "white lion passes" {
		t.Errorf("the move is %q", said)
	}
}
