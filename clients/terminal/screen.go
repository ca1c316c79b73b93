package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"charm.land/lipgloss/v2"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	usualWidth, usualHeight = 80, 24
	maxTextWidth            = 64
)

var (
	bold    = lipgloss.NewStyle().Bold(true)
	quiet   = lipgloss.NewStyle().Faint(true)
	gold    = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Color("3"))
	focused = gold.Reverse(true)
	paper   = lipgloss.NewStyle().Foreground(lipgloss.Color("16")).Background(lipgloss.Color("231"))
)

// frame is all that one picture depends on.
type frame struct {
	view          *pb.View
	cursor        string // predicted
	online        bool
	turnedAway    string // the server's reason, while not online
	readAt, now   time.Time
	width, height int
}

// plain keeps what users wrote from being read as a command to the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// styled returns "" for no text, so that stack leaves it out.
func styled(style lipgloss.Style, text *pb.Text) string {
	if text.GetText() == "" {
		return ""
	}
	return style.Render(plain(text.GetText()))
}

// stack joins the parts that are not empty.
func stack(between string, parts ...string) (all string) {
	for _, part := range parts {
		if all != "" && part != "" {
			all += between
		}
		all += part
	}
	return all
}

func beside(left, right string) string {
	if left == "" || right == "" {
		return left + right
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, left, "   ", right)
}

func (f frame) draw() string {
	width, height := cmp.Or(f.width, usualWidth)-2, cmp.Or(f.height, usualHeight)-3
	screen := f.view.GetScreen()
	var picture string
	if f.view.GetTable() != nil {
		picture = f.table()
	} else if code := qr(screen.GetInvitation().GetQr()); lipgloss.Height(code) <= height {
		picture = code
	}
	if picture != "" {
		width -= lipgloss.Width(picture) + 3
	}
	words := f.words(max(min(width, maxTextWidth), 20), "\n\n")
	if lipgloss.Height(words) > height {
		words = f.words(max(width, 20), "\n")
	}
	foot := stack(" · ", styled(lipgloss.NewStyle(), screen.GetPrompt()), quiet.Render("q: quit"))
	if !f.online {
		foot = gold.MaxWidth(maxTextWidth).Render(f.trouble()) + " · " + quiet.Render("q: quit")
	}
	body := lipgloss.NewStyle().Height(height).MaxHeight(height).Render(beside(picture, words))
	return lipgloss.NewStyle().Margin(1, 1, 0).Render(stack("\n", body, foot, quiet.Render("Enter is OK, and Escape is Back")))
}

func (f frame) trouble() string {
	if f.turnedAway == "" {
		return "Reconnecting…"
	}
	return "Waiting to get in: " + plain(f.turnedAway)
}

// words draws any screen, also one that a later server adds.
func (f frame) words(width int, gap string) string {
	screen, wrapped := f.view.GetScreen(), lipgloss.NewStyle().Width(width)
	parts := []string{styled(gold.Width(width), screen.GetTitle()), f.dice()}
	for _, paragraph := range screen.GetBody() {
		parts = append(parts, styled(wrapped, paragraph))
	}
	parts = append(parts, plot(screen.GetPlot(), width))
	if typed := screen.GetTyped(); typed != nil {
		blanks := strings.Repeat("_", max(int(typed.GetLength())-len(typed.GetText()), 0))
		parts = append(parts, bold.Render(strings.Join(strings.Split(plain(typed.GetText())+blanks, ""), " ")))
	}
	if invitation := screen.GetInvitation(); invitation != nil {
		parts = append(parts, stack("\n", styled(bold, &pb.Text{Text: invitation.GetCode()}), wrapped.Render(plain(invitation.GetUrl()))))
	}
	parts = append(parts, rows(screen, width), guide(screen.GetGuide(), width), styled(gold.Width(width), screen.GetNotice()))
	return stack(gap, parts...)
}

func rows(screen *pb.Screen, width int) string {
	columns := max(int(screen.GetColumns()), 1)
	var lines []string
	var detail string
	for i, row := range screen.GetRows() {
		label, value := plain(row.GetLabel().GetText()), plain(row.GetValue().GetText())
		cell := min(width, 48) / columns
		text := label + strings.Repeat(" ", max(cell-3-lipgloss.Width(label+value), 1)) + value + " "
		if screen.FocusedRow != nil && i == int(screen.GetFocusedRow()) {
			text, detail = focused.Render("> "+text), styled(quiet.Width(width), row.GetDetail())
		} else {
			text = "  " + text
		}
		if i%columns == 0 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += text
	}
	if page := screen.GetPage(); page != nil {
		lines = append(lines, quiet.Render(fmt.Sprintf("  Page %d of %d", page.GetNumber(), page.GetCount())))
	}
	return stack("\n\n", strings.Join(lines, "\n"), detail)
}

func guide(g *pb.Guide, width int) string {
	if g == nil {
		return ""
	}
	var lines []string
	for _, row := range g.GetRows() {
		lines = append(lines, strings.Join(strings.Split(strings.ReplaceAll(plain(row), ".", "·"), ""), " "))
	}
	diagram := strings.Join(lines, "\n")
	wrapped := lipgloss.NewStyle().Width(max(width-lipgloss.Width(diagram)-3, 12))
	return beside(diagram, wrapped.Render(stack("\n", bold.Render(plain(cmp.Or(g.GetLabel(), g.GetPiece().GetName()))), plain(g.GetAbout()))))
}

// qr draws two rows of cells to a line, with a light margin.
func qr(bitmap *pb.Bitmap) string {
	size := int(bitmap.GetSize())
	if size == 0 || len(bitmap.GetBits())*8 < size*size {
		return ""
	}
	dark := func(x, y int) int {
		if at := y*size + x; min(x, y) >= 0 && max(x, y) < size {
			return int(bitmap.GetBits()[at/8] >> (7 - at%8) & 1)
		}
		return 0
	}
	var lines []string
	for y := -2; y < size+2; y += 2 {
		var line []rune
		for x := -2; x < size+2; x++ {
			line = append(line, []rune(" ▀▄█")[dark(x, y)+2*dark(x, y+1)])
		}
		lines = append(lines, paper.Render(string(line)))
	}
	return strings.Join(lines, "\n")
}
