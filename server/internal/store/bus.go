package store

import "context"

// Bus carries packets between the nodes that share a store. It promises
// nothing: a packet can be lost, late or doubled without a word.
type Bus interface {
	// Publish sends a packet to whoever listens for a node. It may fail if nobody does.
	// Only ctx bounds the call as a whole.
	Publish(ctx context.Context, to Node, packet []byte) error

	// Listen passes each packet for a node to deliver, one at a time, until ctx
	// ends or the subscription fails. The first is nil, and says that the
	// subscription is confirmed.
	Listen(ctx context.Context, node Node, deliver func(packet []byte)) error
}
