package reducer

import "slices"

// runsKept is twice the number of devices that a player can have.
const runsKept = 16

// Inputs remembers the last input of each of a player's latest runs, as they
// may play on several devices at once. The zero value is ready.
type Inputs struct {
	latest [runsKept]struct{ run, seq uint32 } // the most recent first
}

// Note records an input. One of a new run displaces the run that has been silent longest.
func (in *Inputs) Note(run, seq uint32) {
	at := 0
	for at < runsKept-1 && in.latest[at].run != run {
		at++
	}
	copy(in.latest[1:at+1], in.latest[:at])
	in.latest[0].run, in.latest[0].seq = run, seq
}

// Last returns the sequence number of a run's last input, or 0.
func (in *Inputs) Last(run uint32) uint32 {
	for _, input := range &in.latest {
		if input.run == run {
			return input.seq
		}
	}
	return 0
}

// All yields each run with its last input, in an order in which noting them makes a copy.
func (in *Inputs) All(yield func(run, seq uint32) bool) {
	for _, input := range slices.Backward(in.latest[:]) {
		if input.seq != 0 && !yield(input.run, input.seq) {
			return
		}
	}
}
