// Package pictures lists the pictures that a player can have. Clients draw them.
package pictures

import (
	"hash/crc32"
	"slices"
)

// All are the ids of the pictures, which fill one grid.
var All = []string{"fox", "owl", "panda", "cat", "frog", "bear", "rabbit", "penguin", "lion", "koala", "pig", "robot"}

// Of returns the picture that a player has chosen, or else one that follows from their id.
func Of(player, chosen string) string {
	if chosen != "" {
		return chosen
	}
	return All[crc32.ChecksumIEEE([]byte(player))%uint32(len(All))]
}

// Unlike returns a player's own picture or, if that is taken, the next that is free.
func Unlike(player string, taken []string) string {
	first := slices.Index(All, Of(player, ""))
	for i := range All {
		if picture := All[(first+i)%len(All)]; !slices.Contains(taken, picture) {
			return picture
		}
	}
	return All[first]
}
