package ui

import (
	"cmp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// RowsPerPage is how many rows of a list are in sight at once.
	RowsPerPage = 7
	// NoRow is the Start of a page whose focus is nowhere until an arrow gives it.
	NoRow = "-"
	// LastRow stands in for the key of the last row, while that is not known.
	LastRow = "$"
	// LastPage does so for the first row of the last page.
	LastPage = "$$"
)

// Page is what a screen shows, and what its rows do.
type Page struct {
	Title  text.Text
	Body   []text.Text
	Notice text.Text
	Prompt text.Text // if zero, one that suits the focused row

	Rows    []Row
	Start   string // the key of the row that has the focus at first; the first row's if empty
	Columns int    // when over 1, the rows are a grid
	Back    Action // if nil, Back closes the screen

	// PagesBefore and PagesAfter are set when the rows are only a part of a list.
	PagesBefore, PagesAfter int

	Number     *pb.Page
	Typed      *pb.Typed
	Invitation *pb.Invitation
	Guide      *pb.Guide
	Plot       *pb.Plot
	Podium     []*pb.Medallist
	Bracket    *pb.Bracket
	Picture    string // of the player whom it is about
}

// Say adds paragraphs.
func (p *Page) Say(paragraphs ...text.Text) { p.Body = append(p.Body, paragraphs...) }

// Add adds rows.
func (p *Page) Add(rows ...Row) { p.Rows = append(p.Rows, rows...) }

// Row is one thing to choose or to read.
type Row struct {
	Key    string // tells it from the page's other rows; its label's id if empty
	Label  text.Text
	Value  text.Text
	Detail text.Text
	// Picture is the id of a player's picture.
	Picture string
	// Board is left out of a frame that has no room for it, unless the row has the focus.
	Board  *pb.SmallBoard
	Choose Action
	Step   func(by int) Action // for Left and Right; also for OK when Choose is nil
	// Dangerous rows are kept from the second half of a double click.
	Dangerous bool
}

// ID returns the row's key.
func (r Row) ID() string { return cmp.Or(r.Key, r.Label.ID()) }

// Item returns a row whose label is the text with that key.
func Item(key string, choose Action) Row { return Row{Label: text.New(key), Choose: choose} }

// Entry is Item with a line of detail, whose key ends in ".detail".
func Entry(key string, choose Action) Row {
	return Row{Label: text.New(key), Detail: text.New(key + ".detail"), Choose: choose}
}

// Danger is Item for a row that destroys something.
func Danger(key string, choose Action) Row {
	return Row{Label: text.New(key), Choose: choose, Dangerous: true}
}

// Move steps among count places. A new press wraps round; a held key stops at the end.
func Move(from, by, count int, repeat bool) int {
	if repeat {
		return min(max(from+by, 0), count-1)
	}
	return (from + by + count) % count
}
