package ui

import "github.com/rollroom/rollroom/server/internal/stored"

// HouseEffect is an effect on who plays on which device. Only private screens return one.
type HouseEffect interface{ isHouseEffect() }

type houseEffect struct{}

func (houseEffect) isHouseEffect() {}

type (
	// SwitchPlayer hands the device to another of its players.
	SwitchPlayer struct {
		houseEffect
		Player string
	}
	// CreatePlayer hands it to a new one.
	CreatePlayer struct {
		houseEffect
		Name string
	}
	// RemoveDevice takes the player off one of their devices.
	RemoveDevice struct {
		houseEffect
		Device string
	}
	// AskForPlayer enters the link code that another device shows.
	AskForPlayer struct {
		houseEffect
		Code string
	}
	// AnswerLink answers the device that has entered this one's code.
	AnswerLink struct {
		houseEffect
		Asker string
		Yes   bool
	}
	// MakeRecoveryCode replaces the player's, and gives it to the feed NewRecoveryCode.
	MakeRecoveryCode struct{ houseEffect }
	// Recover hands the device to the player with that recovery code.
	Recover struct {
		houseEffect
		Code string
	}
)

// The feeds about players and devices.
type (
	// Household gives the device's players, the one who is playing first.
	Household struct{ gives[[]*stored.Occupant] }
	// DeviceVisits gives the day, counted from 1970, on which each of the player's devices was last used.
	DeviceVisits struct{ gives[map[string]uint32] }
	// LinkCode gives a code that adds the player to another device, or none while another of theirs shows one.
	LinkCode struct{ gives[string] }
	// LinkRefused waits for a player's answer, and gives true if it is no. On yes the device is handed to them.
	LinkRefused struct {
		gives[bool]
		Player string
	}
	// NewRecoveryCode holds a code from when it is made until its screen closes.
	NewRecoveryCode struct{ gives[string] }
)
