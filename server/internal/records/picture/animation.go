package picture

import (
	"context"
	"image"
	"image/gif"
	"io"
	"slices"
	"strconv"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
)

// MaxFrames limits an animation. A game with more is shown by whole turns, and if need be by only some.
const MaxFrames = 240

// How long a frame stays, in hundredths of a second.
const (
	stepTime = 70
	endTime  = 400
)

var animatedBoard = image.Rect(20, 76, 428, 484)

// Animation writes a GIF of the game that repeats for ever. It stops when ctx ends.
func Animation(ctx context.Context, w io.Writer, game Game) error {
	c, colours := newCanvas(448, 560), art().Colours
	squares := squaresIn(animatedBoard, game.Replay.Final.Board())
	c.tile(squares.Inset(-10), 8, wood)
	c.player(image.Rect(10, 14, 270, 54), 'k', game.Black, "Black", colours.Text)
	c.player(image.Rect(10, 506, 270, 546), 'K', game.White, "White", colours.Text)
	film := newFilm(c.Rect)
	for _, at := range chosen(game.Replay.Frames) {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.board(squares, game.Replay.Frames[at].Game.Board(), game.before(at))
		c.news(game, at)
		film.add(c.RGBA, stepTime)
	}
	film.Delay[len(film.Delay)-1] = endTime
	return gif.EncodeAll(w, &film.GIF)
}

// news draws the dice beside the player who rolled them, and in the last frame the result.
func (c canvas) news(game Game, at int) {
	far, near := image.Rect(280, 14, 438, 54), image.Rect(280, 506, 438, 546)
	colours, frame := art().Colours, game.Replay.Frames[at]
	c.fill(far, colours.Night)
	c.fill(near, colours.Night)
	if at == len(game.Replay.Frames)-1 {
		if game.Replay.Result.GetWinner() == pb.Side_SIDE_BLACK {
			near = far
		}
		c.faces.write(c.RGBA, near, game.Result, 22, colours.Gold)
		return
	}
	if frame.Turn == 0 {
		return
	}
	rolled := game.Replay.Turns[frame.Turn-1].Rolled
	movers, others, inCase := near, far, strings.ToUpper
	if rolled.Mover() == pb.Side_SIDE_BLACK {
		movers, others, inCase = far, near, strings.ToLower
	}
	for i, die := range rolled.Dice() {
		c.badge(image.Rect(0, 0, 40, 40).Add(movers.Min).Add(image.Pt(26+46*i, 0)), rune(inCase(die.GetPiece())[0]))
	}
	turn := "Turn " + strconv.Itoa(frame.Turn)
	others.Min.X = others.Max.X - c.faces.width(turn, 18)
	c.faces.write(c.RGBA, others, turn, 18, colours.Quiet)
}

// chosen returns the numbers of the frames to show, among which are the first and the last.
func chosen(frames []replay.Frame) []int {
	last := len(frames) - 1
	var shown []int
	for at, frame := range frames {
		if at == 0 || at == last || frame.Kind == replay.Action || frame.Kind == replay.Roll && frame.Game.HasDice() {
			shown = append(shown, at)
		}
	}
	if len(shown) > MaxFrames {
		shown = slices.DeleteFunc(shown, func(at int) bool {
			return at > 0 && at < last && (frames[at+1].Kind == replay.Action && frames[at+1].Turn == frames[at].Turn)
		})
	}
	if len(shown) <= MaxFrames {
		return shown
	}
	spread := make([]int, MaxFrames)
	for i := range spread {
		spread[i] = shown[i*(len(shown)-1)/(MaxFrames-1)]
	}
	return spread
}
