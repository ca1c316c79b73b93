package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
)

// film is a GIF in which each frame holds only the pixels that have changed.
type film struct {
	gif.GIF
	shown   *image.RGBA
	palette color.Palette
	nearest map[color.RGBA]uint8
}

func newFilm(bounds image.Rectangle) *film {
	f := &film{shown: image.NewRGBA(bounds), palette: palette(), nearest: map[color.RGBA]uint8{}}
	f.Config = image.Config{ColorModel: f.palette, Width: bounds.Dx(), Height: bounds.Dy()}
	return f
}

// palette starts with a transparent colour. The rest are blends of the colours that meet in a picture.
func palette() color.Palette {
	const shades = 12
	c, white, black := art().Colours, art().White, art().Black
	colours := color.Palette{color.RGBA{}}
	for _, ends := range [][2]colour{
		{white.Lit, white.Shaded}, {black.Lit, black.Shaded}, {white.Lit, white.Outline}, {white.Shaded, white.Outline},
		{black.Shaded, black.Detail}, {black.Lit, black.Outline}, {c.Light, black.Outline}, {c.Dark, black.Outline},
		{marked(c.Light), black.Outline}, {marked(c.Dark), black.Outline}, {c.Night, c.Text}, {c.Night, c.Quiet},
		{c.Night, c.Gold}, {c.Night, wood}, {c.Night, whiteDie}, {c.Night, c.Paper}, {whiteDie, white.Outline},
	} {
		for shade := range shades {
			colours = append(colours, color.RGBA(ends[0].towards(ends[1], float64(shade)/(shades-1))))
		}
	}
	for _, ink := range []colour{c.River, c.Palace, inPalace(c.Light), inPalace(c.Dark), inPalace(marked(c.Light)), inPalace(marked(c.Dark))} {
		colours = append(colours, color.RGBA(ink), color.RGBA(ink.towards(black.Outline, 0.5)))
	}
	return colours
}

func (f *film) add(next *image.RGBA, hundredths int) {
	frame := image.NewPaletted(f.changed(next), f.palette)
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		for x := frame.Rect.Min.X; x < frame.Rect.Max.X; x++ {
			if pixel := next.RGBAAt(x, y); pixel != f.shown.RGBAAt(x, y) {
				frame.SetColorIndex(x, y, f.index(pixel))
			}
		}
	}
	copy(f.shown.Pix, next.Pix)
	f.Image, f.Delay, f.Disposal = append(f.Image, frame), append(f.Delay, hundredths), append(f.Disposal, gif.DisposalNone)
}

// changed returns a box around all that differs from what is shown. It is never empty, as no frame may be.
func (f *film) changed(next *image.RGBA) (box image.Rectangle) {
	const run = 32 // pixels compared at once
	for y := range next.Rect.Dy() {
		for x := 0; x < next.Rect.Dx(); x += run {
			end := min(x+run, next.Rect.Dx())
			if from, to := next.PixOffset(x, y), next.PixOffset(end, y); !bytes.Equal(next.Pix[from:to], f.shown.Pix[from:to]) {
				box = box.Union(image.Rect(x, y, end, y+1))
			}
		}
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}

func (f *film) index(pixel color.RGBA) uint8 {
	index, known := f.nearest[pixel]
	if !known {
		index = uint8(1 + f.palette[1:].Index(pixel))
		f.nearest[pixel] = index
	}
	return index
}
