package device

import (
	"cmp"
	"slices"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
)

const (
	rowsPerPage = 7
	noRow       = "-" // as a layer's row: nothing has the focus until an arrow gives it
)

// page is what a screen other than the board shows and does. It is built afresh
// for each key and each view, so it always follows the device's state.
type page struct {
	title      *pb.Text
	body       []*pb.Text
	rows       []row
	start      string // the key of the row that has the focus at first; the first row's if empty
	columns    int
	prompt     *pb.Text
	number     *pb.Page
	typed      *pb.Typed
	invitation *pb.Invitation
	guide      *pb.Guide
	back       func() Effect // what Back does, if not closing the screen

	layer   *layer
	focused int // -1 for none
}

type row struct {
	key    string // tells it from the page's other rows; its label's id if empty
	label  *pb.Text
	value  *pb.Text
	detail *pb.Text
	choose func() Effect
	step   func(by int) Effect // for Left and Right; also for OK when choose is nil
}

func (r row) id() string { return cmp.Or(r.key, r.label.GetId()) }

// page builds the top screen. The focus follows a row's key and not its index,
// so that a row which appears never moves another under the thumb.
func (d *Device) page() *page {
	top := d.top()
	p := d.builder(top.name)(top)
	p.layer = top
	p.focused = slices.IndexFunc(p.rows, func(r row) bool { return r.id() == cmp.Or(top.row, p.start) })
	if p.focused < 0 && len(p.rows) > 0 && cmp.Or(top.row, p.start) != noRow {
		p.focused = 0
	}
	if p.focused >= 0 {
		p.focus(p.focused)
	}
	return &p
}

func (p *page) focus(index int) { p.focused, p.layer.row = index, p.rows[index].id() }

func (p *page) arrow(direction cursor.Direction, repeat bool) Effect {
	by := 1
	if direction == cursor.Up || direction == cursor.Left {
		by = -1
	}
	count, width := len(p.rows), max(p.columns, 1)
	switch vertical := direction <= cursor.Down; {
	case count == 0:
	case p.focused < 0:
		p.focus(min(max(by, 0), count-1))
	case vertical:
		p.focus(move(p.focused/width, by, count/width, repeat)*width + p.focused%width)
	case width > 1:
		p.focus(p.focused/width*width + move(p.focused%width, by, width, repeat))
	case p.rows[p.focused].step != nil:
		if !repeat {
			return p.rows[p.focused].step(by)
		}
	case count > rowsPerPage:
		p.focus(move(p.focused/rowsPerPage, by, p.pages(), repeat) * rowsPerPage)
	}
	return nil
}

// move steps among count places. A new press wraps round; a held key stops at the end.
func move(from, by, count int, repeat bool) int {
	if repeat {
		return min(max(from+by, 0), count-1)
	}
	return (from + by + count) % count
}

func (p *page) choose() Effect {
	if p.focused < 0 {
		return nil
	}
	switch r := p.rows[p.focused]; {
	case r.choose != nil:
		return r.choose()
	case r.step != nil:
		return r.step(1)
	default:
		return nil
	}
}

// point chooses one of the rows in sight.
func (p *page) point(index int) (Effect, error) {
	first, end := p.visible()
	if index < 0 || index >= end-first {
		return nil, phrase.ErrMalformed
	}
	p.focus(first + index)
	return p.choose(), nil
}

func (p *page) pages() int { return (len(p.rows) + rowsPerPage - 1) / rowsPerPage }

func (p *page) visible() (first, end int) {
	if p.columns > 1 {
		return 0, len(p.rows)
	}
	first = max(p.focused, 0) / rowsPerPage * rowsPerPage
	return first, min(first+rowsPerPage, len(p.rows))
}

func (p *page) draw(screen *pb.Screen) {
	screen.Title, screen.Body, screen.Prompt, screen.Guide = p.title, p.body, p.prompt, p.guide
	screen.Columns, screen.Page, screen.Typed, screen.Invitation = uint32(p.columns), p.number, p.typed, p.invitation
	first, end := p.visible()
	for _, r := range p.rows[first:end] {
		screen.Rows = append(screen.Rows, &pb.Row{Label: r.label, Value: r.value, Detail: r.detail})
	}
	if p.focused >= 0 {
		screen.FocusedRow = new(uint32(p.focused - first))
	}
	if end-first < len(p.rows) {
		screen.Page = &pb.Page{Number: uint32(first/rowsPerPage + 1), Count: uint32(p.pages())}
	}
	if screen.Prompt == nil {
		screen.Prompt = p.usualPrompt()
	}
}

func (p *page) usualPrompt() *pb.Text {
	switch {
	case p.focused >= 0 && p.rows[p.focused].choose != nil:
		return say("prompt.choose", "OK: choose · Back: go back")
	case p.focused >= 0 && p.rows[p.focused].step != nil:
		return say("prompt.change", "OK: change · Back: go back")
	default:
		return say("prompt.back", "Back: go back")
	}
}

// pageKey deals with every key but the arrows.
func (d *Device) pageKey(button pb.Button) Effect {
	p := d.page()
	switch {
	case button == pb.Button_BUTTON_OK:
		return p.choose()
	case button == pb.Button_BUTTON_BACK && p.back != nil:
		return p.back()
	case button == pb.Button_BUTTON_BACK, button == pb.Button_BUTTON_MENU && d.top().name == menuScreen:
		d.closeTop()
	case p.typed != nil && button >= pb.Button_BUTTON_DIGIT_0 && button <= pb.Button_BUTTON_DIGIT_9:
		return d.typeDigit(int(button - pb.Button_BUTTON_DIGIT_0))
	}
	return nil
}

// The usual things for a row to do.

func (d *Device) opens(name, subject string) func() Effect {
	return func() Effect { d.open(name, subject); return nil }
}

func (d *Device) closes() Effect { d.closeTop(); return nil }

func (d *Device) goesHome() Effect { d.closeTo(homeScreen); return nil }

func does(effect Effect) func() Effect { return func() Effect { return effect } }
