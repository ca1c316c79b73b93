package stored

import "slices"

// How many players a device may have, and how many devices a player.
const (
	MaxPlayers = 6
	MaxDevices = 8
)

// DevicesOf returns the devices of the player with this profile, oldest first. Nobody may change the slice.
func (x *Profile) DevicesOf(player string) []string {
	if len(x.GetDevices()) == 0 && !x.GetNoDevice() {
		return []string{player}
	}
	return x.GetDevices()
}

// OpensTo reports whether a device's token is enough to act as the player. For an account it never is.
func (x *Profile) OpensTo(device, player string) bool {
	return !x.GetAccount() && x.IsOn(device, player)
}

// IsOn reports whether a device may act as the player with this profile.
func (x *Profile) IsOn(device, player string) bool {
	return slices.Contains(x.DevicesOf(player), device)
}
