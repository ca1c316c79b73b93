// Package stored is the schema of all that the server keeps, generated from proto/rollroom/stored.
package stored

// Player returns the id of the player in a seat, which is empty for a bot or an
// open seat. The field keeps the name that it had when each device was one player.
func (x *Occupant) Player() string { return x.GetDevice() }
