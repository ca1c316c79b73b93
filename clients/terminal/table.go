package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// cardWidth is the least room for a player's line.
const cardWidth = 32

// Every state of a square differs in its characters too, for terminals without colour.
var (
	marks = map[pb.Mark]string{
		pb.Mark_MARK_PIECE: "·", pb.Mark_MARK_CAPTURE: "x", pb.Mark_MARK_STEP: "*", pb.Mark_MARK_CASTLING: "=", pb.Mark_MARK_FIRST_MOVE: "°",
	}
	usualNames = map[string]string{"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
	figurines  = map[string]string{
		"king": "♔♚", "queen": "♕♛", "rook": "♖♜", "bishop": "♗♝", "knight": "♘♞", "pawn": "♙♟",
		"man": "⛀⛂", "draughts king": "⛁⛃",
	}
)

func (f frame) table() string {
	table := f.view.GetTable()
	far, near := pb.Side_SIDE_BLACK, pb.Side_SIDE_WHITE
	if f.view.GetFlipped() {
		far, near = near, far
	}
	board := f.board()
	width := max(lipgloss.Width(board), cardWidth)
	var facts []string
	if table.GetCode() != "" {
		facts = append(facts, "Code "+plain(table.GetCode()))
	}
	if table.GetAudience() > 0 {
		facts = append(facts, fmt.Sprint(table.GetAudience(), " watching"))
	}
	if table.GetCube() != nil {
		facts = append(facts, fmt.Sprint("Cube ×", table.GetCube().GetValue()))
	}
	var chance string
	if table.WhiteChance != nil && len(f.view.GetSeats()) == 0 {
		chance = quiet.Render(fmt.Sprintf("White's chance: %d%%", (table.GetWhiteChance()+5)/10))
	}
	small := quiet.Width(width)
	return stack("\n", f.card(far, width), "\n"+board+"\n", f.card(near, width),
		small.Render(strings.Join(facts, " · ")), chance, small.MaxHeight(2).Render(f.lastTurn()))
}

func (f frame) lastTurn() string {
	var names []string
	for _, action := range f.view.GetTable().GetLastActions() {
		names = append(names, plain(action.GetName()))
	}
	if len(names) == 0 {
		return ""
	}
	return "Last: " + strings.Join(names, " ")
}

func (f frame) card(side pb.Side, width int) string {
	table := f.view.GetTable()
	player, king, checks := table.GetWhite(), "♔ ", table.GetBoard().GetWhiteChecks()
	if side == pb.Side_SIDE_BLACK {
		player, king, checks = table.GetBlack(), "♚ ", table.GetBoard().GetBlackChecks()
	}
	var facts string
	if checks != nil {
		facts += fmt.Sprintf(" checks %d/%d", checks.GetGiven(), checks.GetNeeded())
	}
	if player.GetRating() > 0 {
		facts += fmt.Sprint(" ", player.GetRating())
	}
	if player != nil && player.ClaimInMs != nil {
		facts += " away " + f.countdown(player.GetClaimInMs(), true)
	}
	if clock := player.GetClock(); clock != nil {
		facts += " " + f.countdown(clock.GetLeftMs(), clock.GetRunning())
	}
	room := width - lipgloss.Width(facts)
	name := lipgloss.NewStyle().MaxWidth(room).Render(king + cmp.Or(plain(player.GetName()), "Open seat"))
	line := lipgloss.PlaceHorizontal(room, lipgloss.Left, name) + facts
	if side == table.GetMover() && table.GetResult() == nil {
		return gold.Render(line)
	}
	return line
}

func (f frame) countdown(leftMs uint32, running bool) string {
	left := time.Duration(leftMs) * time.Millisecond
	if running {
		left = max(left-f.now.Sub(f.readAt), 0)
	}
	seconds := (left + time.Second - 1) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (f frame) dice() string {
	var faces []string
	for _, die := range f.view.GetTable().GetDice() {
		switch name := usualNames[die.GetPiece()]; {
		case die.GetSpent():
			faces = append(faces, quiet.Render("("+name+" ✓)"))
		case !die.GetPlayable():
			faces = append(faces, quiet.Render("("+name+" ✗)"))
		default:
			faces = append(faces, bold.Render("["+name+"]"))
		}
	}
	return strings.Join(faces, " ")
}

func (f frame) board() string {
	rows := f.view.GetTable().GetBoard().GetRows()
	var lines, letters []string
	areas := areas{f.view.GetTable().GetBoard()}
	for i, row := range rows {
		rank := len(rows) - i
		cells := make([]string, len(row))
		letters = make([]string, len(row))
		for file := range cells {
			letter := string(rune('a' + file))
			cells[file], letters[file] = f.square(fmt.Sprint(letter, rank), row[file:file+1], areas.ground(file, i)), " "+letter+" "
		}
		if areas.riverAbove(i) {
			lines = append(lines, "   "+river.Render(strings.Repeat("~~~", len(row))))
		}
		lines = append(lines, quiet.Render(fmt.Sprintf("%2d ", rank))+strings.Join(f.oriented(cells), ""))
	}
	return strings.Join(append(f.oriented(lines), quiet.Render("   "+strings.Join(f.oriented(letters), ""))), "\n")
}

func (f frame) oriented(parts []string) []string {
	if f.view.GetFlipped() {
		slices.Reverse(parts)
	}
	return parts
}

func (f frame) square(name, letter string, under ground) string {
	left, middle, right, shade := under.edge, f.figure(letter), " ", under.shade
	if at := slices.IndexFunc(f.view.GetChoices(), func(c *pb.Choice) bool { return c.GetSquare() == name }); at >= 0 {
		mark := cmp.Or(marks[f.view.GetChoices()[at].GetMark()], "•")
		if shade = "151"; letter == "." {
			middle = mark
		} else {
			right = mark
		}
	}
	switch {
	case name == f.cursor:
		left, right, shade = "[", "]", "75"
	case name == f.view.GetFocus().GetInHand() || slices.Contains(f.view.GetPath(), name):
		left, right, shade = "(", ")", "114"
	case name == f.view.GetTable().GetBoard().GetCheck():
		left, shade = "!", "210"
	}
	return paper.Background(lipgloss.Color(shade)).Render(left + middle + right)
}

// figure returns a figurine for the pieces of chess and draughts, and otherwise the letter, which is lower case for Black.
func (f frame) figure(letter string) string {
	if letter == "." {
		return " "
	}
	kind := strings.ToUpper(letter)
	name := usualNames[kind]
	for _, piece := range f.view.GetTable().GetBoard().GetPieces() {
		if piece.GetLetter() == kind {
			name = strings.ToLower(piece.GetName())
			if piece.GetAltered() {
				return plain(letter)
			}
		}
	}
	switch pair := []rune(figurines[name]); {
	case len(pair) == 0:
		return plain(letter)
	case letter == kind:
		return string(pair[0])
	default:
		return string(pair[1])
	}
}
