package session

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// The first views after a reconnection can show inputs that are yet to be resent
// and answered. Their bookmarks say so in this field, so that a client which is
// cut off again does not have those inputs applied on top of what it saw.
const showsThroughField protowire.Number = 1000

var showsThroughTag = protowire.AppendTag(nil, showsThroughField, protowire.Fixed32Type)

func markAhead(bookmark []byte, showsThrough uint32) []byte {
	return slices.Concat(showsThroughTag, protowire.AppendFixed32(nil, showsThrough), bookmark)
}

// showsThrough returns what markAhead wrote, or 0.
func showsThrough(bookmark []byte) uint32 {
	number, _, size := protowire.ConsumeTag(bookmark)
	if number != showsThroughField {
		return 0
	}
	seq, _ := protowire.ConsumeFixed32(bookmark[size:])
	return seq
}
