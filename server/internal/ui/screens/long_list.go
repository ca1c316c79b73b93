package screens

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// longList builds only the page that is in sight, so that a key costs the same with
// thousands of rows. A row's key is its index.
type longList struct {
	count int
	start int // the index that has the focus at first
}

func (l longList) focused(c *ui.Context) int {
	at, err := strconv.Atoi(c.Stack.Top().Row)
	if err != nil {
		at = l.start
	}
	return max(min(at, l.count-1), 0)
}

// fill gives a page the rows around the focus.
func (l longList) fill(c *ui.Context, p *ui.Page, rowAt func(index int) ui.Row) {
	if l.count == 0 {
		return
	}
	at := l.focused(c)
	p.Start, p.PagesBefore = strconv.Itoa(at), at/ui.RowsPerPage
	p.PagesAfter = pagesOf(l.count) - p.PagesBefore - 1
	first := p.PagesBefore * ui.RowsPerPage
	for index := first; index < min(first+ui.RowsPerPage, l.count); index++ {
		row := rowAt(index)
		row.Key = strconv.Itoa(index)
		p.Add(row)
	}
}

// key takes the arrows.
func (l longList) key(c *ui.Context, key ui.Key) (_ ui.Effect, taken bool) {
	if !key.IsArrow() || l.count == 0 {
		return nil, false
	}
	at, by := l.focused(c), 1
	if key.Button == pb.Button_BUTTON_UP || key.Button == pb.Button_BUTTON_LEFT {
		by = -1
	}
	if key.Button == pb.Button_BUTTON_UP || key.Button == pb.Button_BUTTON_DOWN {
		at = ui.Move(at, by, l.count, key.Repeat)
	} else if pages := pagesOf(l.count); pages > 1 {
		at = ui.Move(at/ui.RowsPerPage, by, pages, key.Repeat) * ui.RowsPerPage
	}
	c.Stack.Top().Row = strconv.Itoa(at)
	return nil, true
}
