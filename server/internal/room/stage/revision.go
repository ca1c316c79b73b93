package stage

import pb "github.com/rollroom/rollroom/proto/rollroom/v1"

// Revision stamps a state of a table.
type Revision struct {
	Position uint32 // the length of the log
	Epoch    uint32 // which load of the table
	Focus    uint32 // how many focus changes since that load
}

// RevisionOf reads a revision that a client quoted.
func RevisionOf(r *pb.Revision) Revision {
	return Revision{Position: r.GetPosition(), Epoch: r.GetEpoch(), Focus: r.GetFocus()}
}

// Stamp is a revision with what it takes to judge an earlier one.
type Stamp struct {
	Revision
	MeaningAt uint32 // the position at the last roll, action, handoff, offer or end
	LoadedAt  uint32 // the position at which this epoch began
	AutoAt    uint32 // the focus count at the last automatic press
	Context   uint32 // grows whenever a held OK must be cancelled
}

// Stale reports whether a key pressed at seen would mean something else now.
// A key that confirms is also made stale by an automatic press.
func (s Stamp) Stale(seen Revision, confirms bool) bool {
	if seen.Position < s.MeaningAt {
		return true
	}
	if seen.Epoch != s.Epoch {
		// A later position of another epoch belongs to a history that was lost.
		return seen.Position > s.LoadedAt || confirms && s.AutoAt > 0
	}
	return seen.Position > s.Position || confirms && seen.Focus < s.AutoAt
}
