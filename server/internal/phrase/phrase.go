// Package phrase builds the texts and refusals that clients show.
package phrase

import (
	"fmt"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// New returns the text with a stable id. Each %s in english takes one argument.
func New(id, english string, args ...string) *pb.Text {
	if len(args) == 0 {
		return &pb.Text{Id: id, Text: english}
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return &pb.Text{Id: id, Text: fmt.Sprintf(english, values...), Args: args}
}

// Side names a side.
func Side(side pb.Side) *pb.Text {
	if side == pb.Side_SIDE_BLACK {
		return New("side.black", "Black")
	}
	return New("side.white", "White")
}
