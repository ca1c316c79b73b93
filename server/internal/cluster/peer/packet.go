package peer

import "github.com/rollroom/rollroom/server/internal/store"

// Packet is what crosses the bus. One without messages shows that its line still works.
type Packet[M any] struct {
	From        store.Node
	Line        uint64
	Number      uint64 // from 1, in each direction
	Opens, Ends bool
	Messages    []M
}

// Codec turns packets into bytes and back. It must be safe for concurrent use.
type Codec[M any] interface {
	// Encode returns at least one byte, in a form that the node can read.
	Encode(to store.Node, p Packet[M]) ([]byte, error)
	Decode(encoded []byte) (Packet[M], error)
	// Head is Decode, but need fill in only From, Line and Opens. Every packet for a node waits its turn for it.
	Head(encoded []byte) (Packet[M], error)
}
