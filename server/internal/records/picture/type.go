package picture

import (
	"fmt"
	"image"
	"image/draw"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// typeface has Latin, Greek and Cyrillic letters.
var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(fmt.Errorf("read the embedded font: %w", err))
	}
	return parsed
})

// legible returns the words, or nothing if the typeface lacks one of their letters.
func legible(words string) string {
	if strings.ContainsFunc(words, func(letter rune) bool {
		glyph, err := typeface().GlyphIndex(nil, letter)
		return glyph == 0 || err != nil
	}) {
		return ""
	}
	return words
}

// faces is the typeface by size in pixels.
type faces map[int]font.Face

func (f faces) at(size int) font.Face {
	if f[size] == nil {
		f[size], _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(size), DPI: 72}) // It never fails.
	}
	return f[size]
}

func (f faces) width(words string, size int) int { return font.MeasureString(f.at(size), words).Ceil() }

// write sets one line at the left of a box. Words that do not fit are made smaller, and then cut.
func (f faces) write(onto draw.Image, box image.Rectangle, words string, size int, ink colour) {
	if width := f.width(words, size); width > box.Dx() {
		size = max(size*box.Dx()/width-1, size*3/5)
	}
	for letters := []rune(words); len(letters) > 0 && f.width(words, size) > box.Dx(); {
		letters = letters[:len(letters)-1]
		words = string(letters) + "…"
	}
	baseline := fixed.P(box.Min.X, box.Min.Y+box.Dy()/2+size*36/100)
	(&font.Drawer{Dst: onto, Src: image.NewUniform(ink), Face: f.at(size), Dot: baseline}).DrawString(words)
}
