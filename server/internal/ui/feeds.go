package ui

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Feed names something that the session keeps going while a screen is open: one
// of the types below. It stops when no screen names an equal one.
type Feed interface{ isFeed() }

type (
	// LiveGames gives the games that can be watched, best first. One may lack its board.
	LiveGames struct{ gives[[]stage.Glance] }
	// Leaders gives the highest-rated players, best first.
	Leaders struct{ gives[[]*stored.Occupant] }
	// PairingSecret gives a secret with which a phone can pair.
	PairingSecret struct{ gives[string] }
	// UploadCode gives a code with which a game can be sent to the player.
	UploadCode struct{ gives[string] }
	// FriendCode gives a code with which the player can be asked to be a friend.
	FriendCode struct{ gives[string] }
	// FriendsOnline brings the player's lists up to date. It gives the friends who
	// are online, each with the game that they are playing or with "".
	FriendsOnline struct{ gives[map[string]string] }

	// Countdown draws the screens again at each second of a deadline's last minute.
	Countdown struct {
		givesNothing
		To time.Time
	}
	// BanEnd resigns a banned player's online game, and has the screens follow when the ban ends.
	BanEnd struct {
		givesNothing
		At time.Time
	}
	// LessonPassed records that in the player's profile.
	LessonPassed struct {
		givesNothing
		Lesson uint32
	}
	// MistakeSearch goes through the player's games, and adds their mistakes to the profile.
	MistakeSearch struct{ givesNothing }
	// Friendship brings the player's lists up to date about one other.
	Friendship struct {
		givesNothing
		With string
	}
	// BestGame enters the best live game, one after another.
	BestGame struct{ givesNothing }
	// NextGame enters the game that follows the one that is showing.
	NextGame struct {
		givesNothing
		After string
		// The room's progress, so that the feed starts again when that changes.
		Created, Refused bool
	}
)

// CountdownFrom is how long before its end a deadline is shown.
const CountdownFrom = time.Minute

// Source is a feed that gives values of a type.
type Source[T any] interface {
	Feed
	yields(T)
}

type gives[T any] struct{}

func (gives[T]) isFeed()  {}
func (gives[T]) yields(T) {}

type givesNothing struct{}

func (givesNothing) isFeed() {}

// Read returns the latest value of a feed that an open screen names, or zero before the first.
func Read[T any](c *Context, feed Source[T]) T {
	value, _ := c.fed[feed].(T)
	return value
}

// Write sets the value of a feed.
func Write[T any](c *Context, feed Source[T], value T) {
	if c.fed == nil {
		c.fed = map[Feed]any{}
	}
	c.fed[feed] = value
	c.Redraw()
}

// Drop forgets the value of a feed that has stopped.
func (c *Context) Drop(feed Feed) { delete(c.fed, feed) }

// AppendFeeds appends the feeds that the open screens name.
func (c *Context) AppendFeeds(feeds []Feed) []Feed {
	for i := range c.Stack {
		if screen, ok := c.Stack[i].Screen.(Fed); ok {
			if feed := screen.Feed(c); feed != nil {
				feeds = append(feeds, feed)
			}
		}
		if screen, ok := c.Stack[i].Screen.(MultiplyFed); ok {
			feeds = screen.AppendFeeds(c, feeds)
		}
	}
	return feeds
}
