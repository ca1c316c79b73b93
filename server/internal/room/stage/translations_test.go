package stage

import (
	"sync"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func sceneAfterAMove() *Scene {
	spoken := text.New("action.move", text.New("piece.white", text.New("piece.pawn")), "e2", "e4")
	scene := &Scene{Picture: Picture{Spoken: []text.Text{spoken}, Table: &pb.Table{
		White: &pb.Player{Name: "Ann"}, Black: &pb.Player{Name: "Easy bot"}, LastActions: []*pb.Action{{Name: "e2e4", Spoken: spoken.Wire()}},
	}}}
	scene.Encode()
	return scene
}

func TestATableIsEncodedOnceForEachLanguage(t *testing.T) {
	scene, languages := sceneAfterAMove(), text.Languages(nil).All()
	encodings := make([]*byte, 50*len(languages))
	var viewers sync.WaitGroup
	for i := range encodings {
		viewers.Go(func() {
			encoded := scene.EncodedIn(languages[i%len(languages)], "a spectator")
			encodings[i] = &encoded[0]
		})
	}
	viewers.Wait()

	distinct := map[*byte]bool{&scene.Encoded[0]: true}
	for _, encoding := range encodings {
		distinct[encoding] = true
	}
	if len(distinct) != len(languages) {
		t.Errorf("%d encodings for %d languages", len(distinct), len(languages))
	}
	if name := scene.Table.GetBlack().GetName(); name != "Easy bot" {
		t.Errorf("the English table now names %q", name)
	}
}

// BenchmarkTableIn times the first viewer in a language, and each later one.
func BenchmarkTableIn(b *testing.B) {
	scene, russian := sceneAfterAMove(), text.Languages(nil).Tagged("ru")
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			scene.prepare()
			scene.TableIn(russian, "")
		}
	})
	b.Run("later", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			scene.TableIn(russian, "")
		}
	})
}
