package store

import (
	"fmt"
	"strconv"
)

// Node names one run of a server. Zero is nobody.
type Node uint32

func (n Node) String() string { return fmt.Sprintf("%08x", uint32(n)) }

// ParseNode is the reverse of String. With an error it returns nobody.
func ParseNode(name string) (Node, error) {
	number, err := strconv.ParseUint(name, 16, 32)
	if err != nil {
		return 0, err
	}
	return Node(number), nil
}

// Lease says who may write a room: a node, and the random epoch of its load.
type Lease uint64

// LeaseOf returns a node's lease for an epoch.
func LeaseOf(node Node, epoch uint32) Lease { return Lease(node)<<32 | Lease(epoch) }

// Node returns the holder.
func (l Lease) Node() Node { return Node(l >> 32) }

// Epoch tells one load of a room from every other.
func (l Lease) Epoch() uint32 { return uint32(l) }
