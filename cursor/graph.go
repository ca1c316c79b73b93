package cursor

// A graph gives the node that each arrow leads to from each node. An arrow that
// stays leads to its own node.
type graph [][directions]uint8

// A search is what a breadth-first walk found.
type search struct {
	count   int // of the nodes reached, the start included
	reached [maxSquares]bool
	presses [maxSquares]uint8 // the fewest that reach a node
	before  [maxSquares]uint8 // the node before it on that way
}

func (g graph) search(start int, found *search) {
	*found = search{count: 1}
	found.reached[start] = true
	queue := [maxSquares]uint8{uint8(start)}
	for head := 0; head < found.count; head++ {
		from := queue[head]
		for _, to := range g[from] {
			if !found.reached[to] {
				found.reached[to], found.presses[to], found.before[to] = true, found.presses[from]+1, from
				queue[found.count] = to
				found.count++
			}
		}
	}
}

// connected reports whether every node reaches every other, that is, whether
// the first reaches all and all reach the first.
func (g graph) connected() bool {
	if len(g) == 0 {
		return true
	}
	fromFirst, toFirst := [maxSquares]bool{true}, [maxSquares]bool{true}
	for missing := 2 * (len(g) - 1); missing > 0; {
		before := missing
		for from, arrows := range g {
			for _, to := range arrows {
				if fromFirst[from] && !fromFirst[to] {
					fromFirst[to] = true
					missing--
				}
				if toFirst[to] && !toFirst[from] {
					toFirst[from] = true
					missing--
				}
			}
		}
		if missing == before {
			return false
		}
	}
	return true
}

// faults examines the graph's groups: the largest sets of nodes that all reach
// one another. A group that nothing leads into needs a new edge in, and one that
// nothing leads out of needs a new edge out, so the larger of the two counts is
// the fewest edges that can connect the graph. Stranded are the nodes of the
// groups with no way in.
func (g graph) faults() (edgesNeeded int, stranded []int) {
	if g.connected() {
		return 0, nil
	}
	group := g.groups()
	var hasWayIn, hasWayOut [maxSquares]bool
	for from, arrows := range g {
		for _, to := range arrows {
			if group[from] != group[to] {
				hasWayOut[group[from]], hasWayIn[group[to]] = true, true
			}
		}
	}
	var waysIn, waysOut int
	for node, first := range group {
		if !hasWayIn[first] {
			stranded = append(stranded, node)
		}
		if node == first && !hasWayIn[first] {
			waysIn++
		}
		if node == first && !hasWayOut[first] {
			waysOut++
		}
	}
	return max(waysIn, waysOut), stranded
}

// groups names each node's group by its first node.
func (g graph) groups() []int {
	from := make([]search, len(g))
	group := make([]int, len(g))
	for node := range g {
		g.search(node, &from[node])
		for !from[node].reached[group[node]] || !from[group[node]].reached[node] {
			group[node]++
		}
	}
	return group
}
