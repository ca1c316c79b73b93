package device

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// minScreenBytes are left to a screen even beside a variant's table that fills the frame by itself.
	minScreenBytes = 600
	// minWordingBytes are left of a wording that is cut.
	minWordingBytes = 24
)

// Fit makes a translated view fit in a frame beside a table of some size. Screens
// are designed to fit in English, and other letters take up to three bytes. Until
// the view fits, it gives up the arguments that the wordings repeat, then the boards
// and details of the rows that lack the focus, and at last the ends of the longest wordings.
func Fit(view *pb.View, tableBytes int) {
	screen := view.GetScreen()
	tooLarge := func() bool {
		return proto.Size(view)+tableBytes > maxViewBytes && proto.Size(screen) > minScreenBytes
	}
	if !tooLarge() {
		return
	}
	wordings := bareWordings(screen)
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
	for tooLarge() {
		longest := slices.MaxFunc(wordings, func(a, b *string) int { return cmp.Compare(len(*a), len(*b)) })
		if len(*longest) <= minWordingBytes {
			return
		}
		*longest = text.Clip(*longest, len(*longest)*7/8)
	}
}

// bareWordings gives a screen its own copy of each text, and returns all their wordings. Only
// the labels of rows keep their arguments, from which a wall of boards takes its names.
func bareWordings(screen *pb.Screen) (wordings []*string) {
	texts := []**pb.Text{&screen.Title, &screen.Prompt, &screen.Notice}
	for i := range screen.GetBody() {
		texts = append(texts, &screen.Body[i])
	}
	for _, row := range screen.GetRows() {
		texts = append(texts, &row.Value, &row.Detail)
		if row.Label = proto.CloneOf(row.GetLabel()); row.Label != nil {
			wordings = append(wordings, &row.Label.Text)
			for i := range row.GetLabel().GetArgs() {
				wordings = append(wordings, &row.Label.Args[i])
			}
		}
	}
	for _, t := range texts {
		if *t != nil {
			*t = &pb.Text{Id: (*t).GetId(), Text: (*t).GetText()}
			wordings = append(wordings, &(*t).Text)
		}
	}
	screen.Hints = slices.Clone(screen.GetHints())
	for i, hint := range screen.GetHints() {
		screen.Hints[i] = proto.CloneOf(hint)
		wordings = append(wordings, &screen.Hints[i].Name, &screen.Hints[i].Effect)
	}
	if screen.GetGuide() != nil { // these two are the viewer's own already
		wordings = append(wordings, &screen.Guide.Label, &screen.Guide.About)
	}
	if label := screen.GetPlot().GetLabel(); label != nil {
		screen.Plot.Label = &pb.Text{Id: label.GetId(), Text: label.GetText()}
		wordings = append(wordings, &screen.Plot.Label.Text)
	}
	return wordings
}
