package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// played returns a game of Dice Chess of so many turns, played at random but never to an end.
func played(t testing.TB, turns int) Game {
	t.Helper()
	library, random := games.Library{}, rand.New(rand.NewPCG(1, 2))
	script := &stored.Script{Setup: &stored.Setup{}}
	now, err := library.Start(script.GetSetup())
	must(t, err)
	for len(script.Turns) < turns {
		turn := &stored.ScriptTurn{Faces: []byte{1 + byte(random.IntN(6)), 1 + byte(random.IntN(6)), 1 + byte(random.IntN(6))}}
		next, err := now.Roll(turn.GetFaces())
		must(t, err)
		for moves := next.Moves(); len(moves) > 0; moves = next.Moves() {
			name := moves[random.IntN(len(moves))].Name
			next, _, err = next.Play(name)
			must(t, err)
			turn.Actions = append(turn.Actions, name)
		}
		if next.Result() == nil {
			next, err = next.Pass()
			must(t, err)
		}
		if next.Result() == nil {
			now, script.Turns = next, append(script.Turns, turn)
		}
	}
	replayed, err := replay.Of(library, script)
	must(t, err)
	return Game{Name: "Dice Chess", White: "Zoë", Black: "Sam", Result: "A draw, ½–½", Replay: replayed}
}

// lengthened repeats a game's frames until it has as many as one of so many turns.
func lengthened(game Game, turns int) Game {
	longer, frames := *game.Replay, game.Replay.Frames
	longer.Frames = frames[:1:1]
	for range turns / len(longer.Turns) {
		longer.Frames = append(longer.Frames, frames[1:len(frames)-1]...)
	}
	longer.Frames = append(longer.Frames, frames[len(frames)-1])
	game.Replay = &longer
	return game
}

func TestAnAnimationAddsUpToTheLastPosition(t *testing.T) {
	game := played(t, 6)
	var file bytes.Buffer
	must(t, Animation(t.Context(), &file, game))
	film, err := gif.DecodeAll(&file)
	must(t, err)
	shown := image.NewRGBA(film.Image[0].Rect)
	for _, frame := range film.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	want, board, colours := newCanvas(448, 560), game.Replay.Final.Board(), palette()[1:]
	squares := squaresIn(animatedBoard, board)
	want.board(squares, board, game.before(len(game.Replay.Frames)-1))
	for y := squares.Min.Y; y < squares.Max.Y; y += 3 {
		for x := squares.Min.X; x < squares.Max.X; x += 3 {
			if shown.At(x, y) != colours.Convert(want.At(x, y)) {
				t.Fatalf("the pixel at %d, %d is %v, not %v", x, y, shown.At(x, y), want.At(x, y))
			}
		}
	}
}

func TestALongGameKeepsItsEndsWithinTheFrames(t *testing.T) {
	frames := lengthened(played(t, 20), 5000).Replay.Frames
	if shown := chosen(frames); len(shown) != MaxFrames || shown[0] != 0 || shown[MaxFrames-1] != len(frames)-1 {
		t.Errorf("of %d frames these are shown: %v", len(frames), shown)
	}
}

func TestDrawingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Animation(ctx, io.Discard, played(t, 2)); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestANameThatTheTypefaceLacksIsNotWritten(t *testing.T) {
	for name, want := range map[string]string{"Zoë": "Zoë", "Зоя": "Зоя", "美咲": ""} {
		if got := legible(name); got != want {
			t.Errorf("%s is written %q", name, got)
		}
	}
}

func BenchmarkPictures(b *testing.B) {
	measure := func(name string, draw func(context.Context, io.Writer, Game) error, game Game) {
		b.Run(name, func(b *testing.B) {
			var file bytes.Buffer
			for b.Loop() {
				file.Reset()
				must(b, draw(b.Context(), &file, game))
			}
			b.ReportMetric(float64(file.Len()), "bytes")
		})
	}
	usual := played(b, 20)
	measure("still", Still, usual)
	measure("20 turns", Animation, usual)
	measure("5000 turns", Animation, lengthened(played(b, 100), 5000))
}
