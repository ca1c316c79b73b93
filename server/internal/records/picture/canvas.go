package picture

import (
	"cmp"
	"image"
	"image/draw"
	"slices"
	"strings"
	"unicode"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

var usualNames = map[rune]string{'P': "pawn", 'N': "knight", 'B': "bishop", 'R': "rook", 'Q': "queen", 'K': "king"}

// canvas is an image, with the pieces and type that have been prepared for it.
type canvas struct {
	*image.RGBA
	sprites map[sprite]image.Image
	faces   faces
}

// sprite is a piece at one size. Its letter is upper case for White.
type sprite struct {
	letter  rune
	name    string
	altered bool
	size    int
}

func newCanvas(width, height int) canvas {
	c := canvas{image.NewRGBA(image.Rect(0, 0, width, height)), map[sprite]image.Image{}, faces{}}
	c.fill(c.Rect, art().Colours.Night)
	return c
}

func (c canvas) fill(box image.Rectangle, ink colour) {
	draw.Draw(c.RGBA, box, image.NewUniform(ink), image.Point{}, draw.Src)
}

// tile fills a box that has round corners.
func (c canvas) tile(box image.Rectangle, radius int, ink colour) {
	mask, inner := image.NewAlpha(box), box.Inset(radius)
	left, top, right, bottom := float64(inner.Min.X), float64(inner.Min.Y), float64(inner.Max.X), float64(inner.Max.Y)
	for _, edge := range [][4]float64{{left, top, right, top}, {right, top, right, bottom}, {left, bottom, right, bottom}, {left, top, left, bottom}} {
		cover(mask, edge[0], edge[1], edge[2], edge[3], float64(radius)+0.5)
	}
	draw.DrawMask(c.RGBA, box, image.NewUniform(ink), image.Point{}, mask, box.Min, draw.Over)
	c.fill(inner, ink)
}

func (c canvas) piece(box image.Rectangle, key sprite) {
	key.size = box.Dx()
	if c.sprites[key] == nil {
		c.sprites[key] = key.draw(c.faces)
	}
	draw.Draw(c.RGBA, box, c.sprites[key], image.Point{}, draw.Over)
}

func (s sprite) draw(f faces) image.Image {
	colours := art().Black
	if unicode.IsUpper(s.letter) {
		colours = art().White
	}
	layers, pictured := art().Pieces[s.name]
	if !pictured {
		layers = art().Counter
	}
	if s.altered {
		layers = slices.Concat(layers, art().Altered)
	}
	p := newPen(s.size)
	shading := p.shading(colours)
	for _, l := range layers {
		for _, part := range l.Parts {
			p.fill(part, shading)
			p.stroke(part, 3, colours.Outline)
		}
		p.stroke(l.Lines, 2.6, colours.Detail)
	}
	if !pictured {
		letter, size := string(unicode.ToUpper(s.letter)), s.size*46/100
		f.write(p.onto, image.Rect((s.size-f.width(letter, size))/2, 0, s.size, s.size*92/100), letter, size, colours.Detail)
	}
	return p.onto
}

// badge draws a usual piece on a tile, as a die shows it.
func (c canvas) badge(box image.Rectangle, letter rune) {
	ground := art().Colours.Paper
	if unicode.IsUpper(letter) {
		ground = whiteDie
	}
	c.tile(box, box.Dx()/5, ground)
	c.piece(box.Inset(box.Dx()/12), spriteOf(nil, letter))
}

// squaresIn returns where a board's squares lie when they are centred in a box.
func squaresIn(box image.Rectangle, board *pb.Board) image.Rectangle {
	files, ranks := int(board.GetFiles()), int(board.GetRanks())
	size := image.Pt(files, ranks).Mul(min(box.Dx()/files, box.Dy()/ranks))
	return image.Rectangle{Max: size}.Add(box.Min).Add(box.Size().Sub(size).Div(2))
}

// board draws the squares and pieces, and marks the squares that differ from an earlier board's.
func (c canvas) board(squares image.Rectangle, board, earlier *pb.Board) {
	side, rows := squares.Dx()/int(board.GetFiles()), board.GetRows()
	for row, letters := range rows {
		for file, letter := range letters {
			ground := art().Colours.Light
			if (file+len(rows)-1-row)%2 == 0 {
				ground = art().Colours.Dark
			}
			if earlier.GetRows()[row][file] != letters[file] {
				ground = marked(ground)
			}
			square := image.Rect(0, 0, side, side).Add(squares.Min).Add(image.Pt(file, row).Mul(side))
			c.fill(square, ground)
			c.areas(square, board, image.Pt(file, row), ground)
			if letter != '.' {
				c.piece(square, spriteOf(board, letter))
			}
		}
	}
}

func marked(ground colour) colour { return ground.towards(lastMove, 0.5) }

// spriteOf returns what a letter stands for on a board, with no size.
func spriteOf(board *pb.Board, letter rune) sprite {
	named, kind := board.GetPieces(), unicode.ToUpper(letter)
	if len(named) == 0 {
		return sprite{letter: letter, name: usualNames[kind]}
	}
	at := slices.IndexFunc(named, func(piece *pb.PieceName) bool { return piece.GetLetter() == string(kind) })
	if at < 0 {
		return sprite{letter: letter}
	}
	return sprite{letter: letter, name: strings.ToLower(named[at].GetName()), altered: named[at].GetAltered()}
}

// player draws a king and a name, or the side's name if the type lacks a letter of the player's.
func (c canvas) player(box image.Rectangle, king rune, name, side string, ink colour) {
	height := box.Dy()
	c.badge(image.Rect(0, 0, height, height).Add(box.Min), king)
	box.Min.X += height * 5 / 4
	c.faces.write(c.RGBA, box, cmp.Or(legible(name), side), height*3/5, ink)
}
