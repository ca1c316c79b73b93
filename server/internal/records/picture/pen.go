package picture

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"
)

// pen draws lines from a box of 100 by 100 onto a square image.
type pen struct {
	onto   *image.RGBA
	scale  float32
	raster *vector.Rasterizer
}

func newPen(size int) pen {
	return pen{image.NewRGBA(image.Rect(0, 0, size, size)), float32(size) / 100, vector.NewRasterizer(size, size)}
}

func (p pen) fill(lines []line, ink image.Image) {
	size := p.onto.Bounds().Dx()
	p.raster.Reset(size, size)
	for _, l := range lines {
		p.raster.MoveTo(l[0]*p.scale, l[1]*p.scale)
		for i := 2; i < len(l); i += 2 {
			p.raster.LineTo(l[i]*p.scale, l[i+1]*p.scale)
		}
		p.raster.ClosePath()
	}
	p.raster.Draw(p.onto, p.onto.Bounds(), ink, image.Point{})
}

// stroke draws lines with round joins and ends. Each pixel is covered by how near it is to one.
func (p pen) stroke(lines []line, width float32, ink colour) {
	mask := image.NewAlpha(p.onto.Bounds())
	reach := float64(width*p.scale)/2 + 0.5
	for _, l := range lines {
		at := func(i int) float64 { return float64(l[i] * p.scale) }
		for i := 2; i < len(l); i += 2 {
			cover(mask, at(i-2), at(i-1), at(i), at(i+1), reach)
		}
	}
	draw.DrawMask(p.onto, p.onto.Bounds(), image.NewUniform(ink), image.Point{}, mask, image.Point{}, draw.Over)
}

// cover marks the pixels within reach of a segment.
func cover(mask *image.Alpha, x0, y0, x1, y1, reach float64) {
	dx, dy := x1-x0, y1-y0
	near := image.Rect(int(x0), int(y0), int(x1), int(y1)).Inset(-int(reach) - 2).Intersect(mask.Rect)
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			px, py := float64(x)+0.5-x0, float64(y)+0.5-y0
			along := unit((px*dx + py*dy) / max(dx*dx+dy*dy, 1e-9))
			pixel := &mask.Pix[mask.PixOffset(x, y)]
			*pixel = max(*pixel, uint8(255*unit(reach-math.Hypot(px-along*dx, py-along*dy))))
		}
	}
}

func unit(value float64) float64 { return min(max(value, 0), 1) }

// shading lights a piece from the upper left.
func (p pen) shading(colours paint) image.Image {
	const startX, startY, dx, dy = 32, 30, 44, 22
	shaded := image.NewRGBA(p.onto.Bounds())
	for y := range shaded.Rect.Dy() {
		for x := range shaded.Rect.Dx() {
			along := ((float32(x)/p.scale-startX)*dx + (float32(y)/p.scale-startY)*dy) / (dx*dx + dy*dy)
			shaded.Set(x, y, colours.Lit.towards(colours.Shaded, unit(float64(along))))
		}
	}
	return shaded
}
