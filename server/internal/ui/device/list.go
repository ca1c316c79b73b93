package device

import (
	"cmp"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// list is the top screen's page, with the focus on one of its rows.
type list struct {
	ui.Page
	layer   *ui.Layer // remembers the focus; nil on the board, whose room does
	focused int       // -1 for none
}

// listOf builds the top screen. The focus follows a row's key and not its index,
// so that a row which appears never moves another under the thumb.
func listOf(c *ui.Context) list {
	top := c.Stack.Top()
	l := list{Page: top.Screen.Page(c)}
	wanted := l.Start
	if !c.Stack.OnBoard() {
		l.layer, wanted = top, cmp.Or(top.Row, l.Start)
	}
	l.focused = slices.IndexFunc(l.Rows, func(r ui.Row) bool { return r.ID() == wanted })
	switch {
	case len(l.Rows) == 0 || wanted == ui.NoRow:
	case wanted == ui.LastRow:
		l.focus(len(l.Rows) - 1)
	case wanted == ui.LastPage:
		l.focus((l.pages() - 1) * ui.RowsPerPage)
	default:
		l.focus(max(l.focused, 0))
	}
	return l
}

func (l *list) focus(index int) {
	if l.focused = index; l.layer != nil {
		l.layer.Row = l.Rows[index].ID()
	}
}

// key returns what a key does, which may be nil.
func (l *list) key(key ui.Key) ui.Action {
	switch {
	case key.IsArrow():
		return l.arrow(key)
	case key.Button == pb.Button_BUTTON_OK:
		return l.choose()
	case key.Button != pb.Button_BUTTON_BACK:
		return nil
	case l.Back != nil:
		return l.Back
	default:
		return ui.Close
	}
}

func (l *list) arrow(key ui.Key) ui.Action {
	by := 1
	if key.Button == pb.Button_BUTTON_UP || key.Button == pb.Button_BUTTON_LEFT {
		by = -1
	}
	count, width := len(l.Rows), max(l.Columns, 1)
	switch vertical := key.Button <= pb.Button_BUTTON_DOWN; {
	case count == 0:
	case l.focused < 0:
		l.focus(min(max(by, 0), count-1))
	case vertical:
		l.focus(ui.Move(l.focused/width, by, count/width, key.Repeat)*width + l.focused%width)
	case width > 1:
		l.focus(l.focused/width*width + ui.Move(l.focused%width, by, width, key.Repeat))
	case l.Rows[l.focused].Step != nil:
		if !key.Repeat {
			return l.Rows[l.focused].Step(by)
		}
	case count > ui.RowsPerPage:
		l.focus(ui.Move(l.focused/ui.RowsPerPage, by, l.pages(), key.Repeat) * ui.RowsPerPage)
	}
	return nil
}

func (l *list) choose() ui.Action {
	if l.focused < 0 {
		return nil
	}
	r := l.Rows[l.focused]
	if r.Choose == nil && r.Step != nil {
		return r.Step(1)
	}
	return r.Choose
}

// point chooses one of the rows in sight.
func (l *list) point(index int, justOpened bool) (ui.Action, error) {
	first, end := l.visible()
	if index < 0 || index >= end-first {
		return nil, text.ErrMalformed
	}
	if justOpened && l.Rows[first+index].Dangerous {
		return nil, text.ErrStale
	}
	l.focus(first + index)
	return l.choose(), nil
}

func (l *list) pages() int { return (len(l.Rows) + ui.RowsPerPage - 1) / ui.RowsPerPage }

func (l *list) visible() (first, end int) {
	if l.Columns > 1 {
		return 0, len(l.Rows)
	}
	first = max(l.focused, 0) / ui.RowsPerPage * ui.RowsPerPage
	return first, min(first+ui.RowsPerPage, len(l.Rows))
}

func (l *list) draw(screen *pb.Screen, in *text.Language) {
	prompt := l.prompt()
	screen.Title, screen.Notice, screen.Prompt, screen.Hints = in.Word(l.Title), in.Word(l.Notice), in.Word(prompt), in.Hints(prompt)
	screen.Columns, screen.Page, screen.Typed, screen.Invitation, screen.Guide = uint32(l.Columns), l.Number, l.Typed, l.Invitation, l.Guide
	screen.Picture, screen.Plot, screen.Podium, screen.Bracket = l.Picture, l.Plot, l.Podium, l.Bracket
	for _, paragraph := range l.Body {
		screen.Body = append(screen.Body, in.Word(paragraph))
	}
	first, end := l.visible()
	for _, r := range l.Rows[first:end] {
		screen.Rows = append(screen.Rows, &pb.Row{Label: in.Word(r.Label), Value: in.Word(r.Value), Detail: in.Word(r.Detail), Picture: r.Picture, Board: r.Board, Dangerous: r.Dangerous})
	}
	if l.focused >= 0 {
		screen.FocusedRow = new(uint32(l.focused - first))
	}
	if elsewhere := l.PagesBefore + l.PagesAfter; elsewhere > 0 || end-first < len(l.Rows) {
		screen.Page = &pb.Page{Number: uint32(l.PagesBefore + first/ui.RowsPerPage + 1), Count: uint32(elsewhere + max(l.pages(), 1))}
	}
}

func (l *list) prompt() text.Text {
	switch {
	case !l.Prompt.IsZero():
		return l.Prompt
	case l.focused >= 0 && l.Rows[l.focused].Choose != nil:
		return text.New("prompt.choose")
	case l.focused >= 0 && l.Rows[l.focused].Step != nil:
		return text.New("prompt.change")
	default:
		return text.New("prompt.back")
	}
}
