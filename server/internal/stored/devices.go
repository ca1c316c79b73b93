package stored

import "slices"

// How many players a device may have, and how many devices a player.
const (
	MaxPlayers = 6
	MaxDevices = 8
)

// The lengths of the codes that bring a player to a device.
const (
	LinkDigits     = 10
	RecoveryDigits = 20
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

// MarkOf returns a device's last input that changed the profile, or nil. The device
// with the player's own id is named by the empty string, as in a Mark.
func (x *Profile) MarkOf(device string) *Mark {
	for _, mark := range x.marks() {
		if mark.GetDevice() == device {
			return mark
		}
	}
	return nil
}

// SetMark replaces the mark of one device, and keeps those of the others.
func (x *Profile) SetMark(mark *Mark) {
	others := slices.DeleteFunc(x.marks(), func(m *Mark) bool { return m.GetDevice() == mark.GetDevice() })
	x.Mark, x.OtherMarks = mark, others[:min(len(others), MaxDevices-1)]
}

func (x *Profile) marks() []*Mark {
	if x.GetMark() == nil {
		return nil
	}
	return slices.Concat([]*Mark{x.GetMark()}, x.GetOtherMarks())
}
