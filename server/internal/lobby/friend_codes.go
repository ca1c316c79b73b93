package lobby

import (
	"context"
	"time"
)

const (
	// FriendCodeLife is how long a friend code leads to its player.
	FriendCodeLife = 20 * time.Minute

	friendCodes = "friend/"
)

// FriendCode returns a code with which anyone can ask to be a player's friend.
func (l *Lobby) FriendCode(ctx context.Context, owner string) (string, error) {
	return l.reserveSecret(ctx, friendCodes, owner, FriendCodeLife)
}

// FriendCodeOwner returns the player that a friend code leads to, or text.ErrNoGame.
func (l *Lobby) FriendCodeOwner(ctx context.Context, code string) (string, error) {
	return l.lookUp(ctx, friendCodes, code)
}
