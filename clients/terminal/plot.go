package terminal

import (
	"fmt"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

var bars = []rune("▁▂▃▄▅▆▇█")

// plot draws a sparkline under its label and scale. With more values than
// columns, each column shows the last of its share, or the marked one.
func plot(p *pb.Plot, width int) string {
	values, low, span := p.GetValues(), int64(p.GetLow()), int64(p.GetHigh())-int64(p.GetLow())
	if len(values) < 2 || span <= 0 {
		return ""
	}
	bar := func(value int32) string {
		return string(bars[min(max((int64(value)-low)*int64(len(bars))/span, 0), int64(len(bars)-1))])
	}
	columns := make([]string, min(len(values), width))
	for i, value := range values {
		columns[i*len(columns)/len(values)] = bar(value)
	}
	unit := plain(p.GetUnit())
	heading := quiet.Render(fmt.Sprintf("%s (%d%s to %d%s)", plain(p.GetLabel().GetText()), p.GetLow(), unit, p.GetHigh(), unit))
	if at := int(p.GetMarked()); p.Marked != nil && at < len(values) {
		columns[at*len(columns)/len(values)] = gold.Render(bar(values[at]))
		heading += gold.Render(fmt.Sprintf(" %d%s", values[at], unit))
	}
	return heading + "\n" + strings.Join(columns, "")
}
