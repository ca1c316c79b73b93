// Package presses counts the presses of a remote that games would take to enter,
// under our cursor and under the designs that it is compared with.
package presses

// Rule says where an arrow leads.
type Rule string

const (
	// Step goes to the next square of the board, candidate or not.
	Step Rule = "step"
	// Axis jumps to the candidate ahead with the least ahead + 2 × aside.
	Axis Rule = "axis"
	// Nearest jumps to the candidate ahead that is nearest in a straight line.
	Nearest Rule = "nearest"
	// Cone is the rule of package cursor, before any repair.
	Cone Rule = "cone"
)

// Placement says where the cursor is when a choice begins.
type Placement string

const (
	// Stay leaves it: where the last action ended, or on the piece just picked up.
	Stay Placement = "stay"
	// Central puts it on the candidate from which the others take the fewest presses.
	Central Placement = "central"
	// Sticky is Stay if the cursor is on a piece that can move, and otherwise Central.
	Sticky Placement = "sticky"
	// Likely is the destination of the best capture, else a double step, else Central.
	Likely Placement = "likely"
)

// Phase is the design of one of the two choices in an action.
type Phase struct {
	Rule      Rule      `json:"rule"`
	Placement Placement `json:"placement"`
}

// Strategy is a design of the cursor.
type Strategy struct {
	Piece       Phase `json:"piece"`
	Destination Phase `json:"destination"`
	// Cycle lets Left and Right go round a row.
	Cycle bool `json:"cycle"`
	// Repair marks the product itself: the presses go to an entry.Entry, and
	// the fields above only describe it.
	Repair bool `json:"repair"`
	// Auto turns on the product's automatic OK.
	Auto bool `json:"auto_ok"`
}

// Designs returns the steps from a plain cursor to ours, each adding one idea,
// and then ours with one choice made otherwise.
func Designs() []Strategy {
	walk, sticky, likely := Phase{Step, Stay}, Phase{Cone, Sticky}, Phase{Cone, Likely}
	designs := []Strategy{
		{Piece: walk, Destination: walk},
		{Piece: Phase{Step, Central}, Destination: walk},
		{Piece: Phase{Cone, Stay}, Destination: walk},
		{Piece: sticky, Destination: walk},
		{Piece: sticky, Destination: Phase{Cone, Central}},
		{Piece: sticky, Destination: likely},
		{Piece: sticky, Destination: likely, Cycle: true},
		{Piece: sticky, Destination: likely, Cycle: true, Repair: true},
		{Piece: sticky, Destination: likely, Cycle: true, Repair: true, Auto: true},
		{Piece: Phase{Cone, Central}, Destination: likely, Cycle: true},
		{Piece: sticky, Destination: Phase{Cone, Central}, Cycle: true},
		{Piece: sticky, Destination: Phase{Cone, Stay}, Cycle: true},
	}
	for _, rule := range []Rule{Axis, Nearest} {
		for _, cycle := range []bool{false, true} {
			designs = append(designs, Strategy{Piece: Phase{rule, Sticky}, Destination: Phase{rule, Likely}, Cycle: cycle})
		}
	}
	return designs
}

// Grid returns every combination of a rule, two placements and cycling.
func Grid() (grid []Strategy) {
	for _, rule := range []Rule{Step, Axis, Nearest, Cone} {
		for _, piece := range []Placement{Stay, Central, Sticky} {
			for _, destination := range []Placement{Stay, Central, Likely} {
				strategy := Strategy{Piece: Phase{rule, piece}, Destination: Phase{rule, destination}}
				grid = append(grid, strategy)
				if strategy.Cycle = true; rule != Step {
					grid = append(grid, strategy)
				}
			}
		}
	}
	return grid
}
