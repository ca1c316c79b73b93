package store

import "time"

// Kind is one of a store's namespaces.
type Kind string

// The kinds.
const (
	RoomKind  Kind = "room"
	ValueKind Kind = "value"
	IndexKind Kind = "index"
	// GameKind is found only in backups. It is a game of an archive apart from the store, with a log and a value.
	GameKind Kind = "game"
)

// Item is one room, value or index, whole. Its kind says which content it has.
type Item struct {
	Kind    Kind      `json:"kind"`
	Name    string    `json:"name"`
	Expires time.Time `json:"expires,omitzero"`

	Log     [][]byte `json:"log,omitempty"`
	Value   []byte   `json:"value,omitempty"`
	Members []Ranked `json:"members,omitempty"`
}
