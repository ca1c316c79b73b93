package stored

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// MaxBlocked is how many players one may block.
const MaxBlocked = 100

// Friend returns the profile's half of a friendship or a request, or nil.
func (x *Profile) Friend(player string) *Friend {
	return first(x.GetFriends(), func(f *Friend) bool { return f.GetPlayer() == player })
}

// FriendsWith returns the halves that have a bond, in the order in which they were made.
func (x *Profile) FriendsWith(bond Bond) []*Friend {
	return slices.DeleteFunc(slices.Clone(x.GetFriends()), func(f *Friend) bool { return f.GetBond() != bond })
}

// Block returns the entry of a player whom the profile has blocked, or nil.
func (x *Profile) Block(player string) *Occupant {
	return first(x.GetBlocked(), func(o *Occupant) bool { return o.Player() == player })
}

// Blocks reports whether the profile has blocked a player.
func (x *Profile) Blocks(player string) bool { return x.Block(player) != nil }

// AddBlock blocks a player, and drops the profile's half of a friendship with them and their
// invitations. It changes nothing, and returns false, if the list is full of other players.
func (x *Profile) AddBlock(blocked *Occupant) bool {
	player := blocked.Player()
	if !x.Blocks(player) {
		if len(x.GetBlocked()) >= MaxBlocked {
			return false
		}
		x.Blocked = append(x.Blocked, blocked)
	}
	x.SetInvites(slices.DeleteFunc(x.Invites(), func(i *Invite) bool { return i.GetHost() == player }))
	x.Friends = slices.DeleteFunc(x.Friends, func(f *Friend) bool { return f.GetPlayer() == player })
	return true
}

// Invites returns a new slice of all the invitations, newest first. Some may have expired.
func (x *Profile) Invites() []*Invite {
	if x.GetInvite() == nil {
		return slices.Clone(x.GetEarlierInvites())
	}
	return slices.Concat([]*Invite{x.GetInvite()}, x.GetEarlierInvites())
}

// InviteTo returns the invitation to a game, or nil.
func (x *Profile) InviteTo(game string) *Invite {
	return first(x.Invites(), func(i *Invite) bool { return i.GetGame() == game })
}

// SetInvites replaces the invitations. The first goes where release 1 looks for its only one.
func (x *Profile) SetInvites(invites []*Invite) {
	if x.Invite, x.EarlierInvites = nil, nil; len(invites) > 0 {
		x.Invite, x.EarlierInvites = invites[0], invites[1:]
	}
}

// DropInvite removes the invitation to a game, if there is one.
func (x *Profile) DropInvite(game string) {
	x.SetInvites(slices.DeleteFunc(x.Invites(), func(i *Invite) bool { return i.GetGame() == game }))
}

// Count adds a finished game to the score.
func (x *Friend) Count(game *Finished) {
	switch game.GetResult().GetWinner() {
	case game.GetSide():
		x.Wins++
	case pb.Side_SIDE_UNSPECIFIED:
		x.Draws++
	default:
		x.Losses++
	}
}

func first[T any](items []*T, matches func(*T) bool) *T {
	if at := slices.IndexFunc(items, matches); at >= 0 {
		return items[at]
	}
	return nil
}
