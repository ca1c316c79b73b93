// Package picture draws finished games: a still of the last position, and an animation of the whole game.
package picture

import (
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"image/color"
	"strings"
	"sync"
)

// artwork is written by the TV app's build, from the drawings that the app itself uses.
//
//go:embed art.json
var artwork []byte

var art = sync.OnceValue(func() *gallery {
	g := &gallery{}
	if err := json.Unmarshal(artwork, g); err != nil {
		panic(fmt.Errorf("read the embedded artwork: %w", err))
	}
	return g
})

// The colours that only these pictures use.
var (
	wood     = colour{0x46, 0x30, 0x1f, 0xff}
	lastMove = colour{0xff, 0xd6, 0x33, 0xff}
	whiteDie = colour{0x2a, 0x86, 0xad, 0xff}
)

type gallery struct {
	Colours struct {
		Night, Panel, Text, Quiet, Gold, Paper, Light, Dark colour
		River, Palace, WhiteGoal, BlackGoal                 colour
	}
	White, Black paint
	// Counter stands for a piece that has no drawing.
	Counter []layer
	// Altered is added to a piece that has a chess piece's name and other moves.
	Altered []layer
	Pieces  map[string][]layer
}

// paint is the colours of one side's pieces.
type paint struct{ Lit, Shaded, Outline, Detail colour }

// layer is part of a drawing in a box of 100 by 100.
type layer struct {
	Parts [][]line // filled and outlined, from the back to the front
	Lines []line   // drawn over them
}

// line is points, as x, y, x, y and so on.
type line []float32

// colour is opaque, and is written like "#0d1b24".
type colour color.RGBA

func (c colour) RGBA() (r, g, b, a uint32) { return color.RGBA(c).RGBA() }

func (c *colour) UnmarshalText(text []byte) error {
	rgb, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf("%q is not a colour", text)
	}
	*c = colour{rgb[0], rgb[1], rgb[2], 0xff}
	return nil
}

// towards returns the colour that is a share of the way to another.
func (c colour) towards(other colour, share float64) colour {
	mix := func(from, to uint8) uint8 { return uint8(float64(from)*(1-share) + float64(to)*share + 0.5) }
	return colour{mix(c.R, other.R), mix(c.G, other.G), mix(c.B, other.B), 0xff}
}
