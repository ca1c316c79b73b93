package peer

import (
	"github.com/fxamacker/cbor/v2"

	"github.com/rollroom/rollroom/server/internal/store"
)

// packet is what crosses the bus. Nodes of different releases share a cluster,
// so a field keeps its number, and unknown ones are ignored.
type packet[M any] struct {
	From     store.Node `cbor:"1,keyasint"`
	Line     uint64     `cbor:"2,keyasint"`
	Number   uint64     `cbor:"3,keyasint"` // from 1, in each direction
	Opens    bool       `cbor:"4,keyasint,omitempty"`
	Ends     bool       `cbor:"5,keyasint,omitempty"`
	Messages []M        `cbor:"6,keyasint,omitempty"`
}

var (
	encoding = must(cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode())
	decoding = must(cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode())
)

func must[T any](mode T, err error) T {
	if err != nil {
		panic(err)
	}
	return mode
}
