package device

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// minScreenBytes are left to a screen even beside a variant's table that nearly fills the frame.
const minScreenBytes = 512

// Fit makes a translated view fit in a frame beside a table of some size. Screens
// are designed to fit in English, and other letters take up to three bytes. Until
// the view fits, it gives up the ends of long arguments, which the wordings repeat,
// then the boards and details of the rows that lack the focus, and at last the
// ends of the longest wordings.
func Fit(view *pb.View, tableBytes int) {
	room := maxViewBytes - tableBytes - proto.Size(view) + proto.Size(view.GetScreen())
	if room < 0 { // a variant with very many choices, whose frames may be larger
		room = maxViewBytes
	}
	tooLarge := func() bool { return proto.Size(view.GetScreen()) > max(room, minScreenBytes) }
	if !tooLarge() {
		return
	}
	screen := proto.CloneOf(view.GetScreen()) // other viewers share its texts
	view.Screen = screen
	wordings, args := wordsOf(screen)
	text.Shorten(args, tooLarge)

	unfocused := slices.Clone(screen.GetRows())
	if screen.FocusedRow != nil {
		unfocused = slices.Delete(unfocused, int(screen.GetFocusedRow()), int(screen.GetFocusedRow())+1)
	}
	for _, row := range slices.Backward(unfocused) {
		if tooLarge() {
			row.Board = nil
		}
	}
	if tooLarge() {
		for _, row := range unfocused {
			row.Detail = nil
		}
	}
	text.Shorten(wordings, tooLarge)
}

func wordsOf(screen *pb.Screen) (wordings, args []*string) {
	texts := append([]*pb.Text{screen.GetTitle(), screen.GetPrompt(), screen.GetNotice(), screen.GetPlot().GetLabel()}, screen.GetBody()...)
	for _, row := range screen.GetRows() {
		texts = append(texts, row.GetLabel(), row.GetValue(), row.GetDetail())
	}
	for _, t := range texts {
		if t != nil {
			wordings = append(wordings, &t.Text)
		}
		for i := range t.GetArgs() {
			args = append(args, &t.Args[i])
		}
	}
	for _, hint := range screen.GetHints() {
		wordings = append(wordings, &hint.Name, &hint.Effect)
	}
	if guide := screen.GetGuide(); guide != nil {
		wordings = append(wordings, &guide.Label, &guide.About)
	}
	return wordings, args
}
