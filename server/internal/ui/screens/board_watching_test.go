package screens

import "testing"

func TestALongGamesPlotKeepsItsEndsAndTheMarkedTurn(t *testing.T) {
	chances := make([]byte, 301)
	chances[0], chances[137], chances[300] = 50, 77, 99
	plot := chancePlot(chances, 137)
	values := plot.GetValues()
	if len(values) != maxPlotted || values[0] != 50 || values[maxPlotted-1] != 99 || plot.GetMarked() != 21 || values[21] != 77 {
		t.Errorf("got {%v}", plot)
	}
	if plot := chancePlot(chances, 301); plot.Marked != nil {
		t.Errorf("a turn beyond the chart is marked: {%v}", plot)
	}
}
