package player

import "hash/crc32"

// Signature tells one device's inputs from those of its player's others, whose clients may number their runs alike.
type Signature struct {
	Device string // for a profile's marks
	Run    uint32 // for a room
}

// Sign returns the signature of a run. On the device with the player's own id, it is what release 1 stored.
func Sign(device, player string, run uint32) Signature {
	if device == player {
		return Signature{Run: run}
	}
	return Signature{device, run ^ crc32.ChecksumIEEE([]byte(device))}
}
