package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// liveEvery is how often a list of live games is renewed. All the viewers on a node share each one.
const liveEvery = time.Second

func (s *Session) feederOf(feed ui.Feed) feeder {
	switch feed := feed.(type) {
	case ui.LiveGames:
		return feedFunc(func(ctx context.Context) (time.Duration, error) {
			give(s, feed, s.host.liveGames(ctx))
			return liveEvery, nil
		})
	case ui.Leaders:
		return feedFunc(func(ctx context.Context) (time.Duration, error) {
			leaders, err := s.host.Players.Leaders(ctx)
			if err == nil {
				give(s, feed, leaders)
			}
			return 0, err
		})
	case ui.PairingSecret:
		return &pairingOffer{s: s}
	case ui.Household:
		return feedFunc(household{s}.list)
	case ui.DeviceVisits:
		return feedFunc(household{s}.listVisits)
	case ui.LinkCode:
		return &linkOffer{s: s}
	case ui.LinkRefused:
		return linkRequest{s, feed}
	case ui.NewRecoveryCode:
		return feedFunc(func(context.Context) (time.Duration, error) { return 0, nil }) // the errand that makes a code gives it
	case ui.UploadCode:
		return &uploadOffer{s: s}
	case ui.FriendCode:
		return &friendCodeOffer{s: s}
	case ui.FriendsOnline:
		return friendsOnline(s)
	case ui.Friendship:
		return feedFunc(func(ctx context.Context) (time.Duration, error) { return 0, reconcile(ctx, s, feed.With) })
	case ui.DownloadSecret:
		return &downloadOffer{s: s}
	case ui.Guests:
		return guests{s}
	case ui.RedactedProfile:
		return &redaction{s: s}
	case ui.OlderGames:
		return &olderGames{s: s, feed: feed, names: redaction{s: s}}
	case ui.Opponent:
		return &search{s: s, seek: s.host.Queue.Seek()}
	case ui.Wishes:
		return feedFunc(func(ctx context.Context) (time.Duration, error) {
			s.supply.wish(ctx, feed)
			return 0, nil
		})
	case ui.Seekers:
		return &seekers{s: s, opened: time.Now()}
	case ui.Crowd:
		return &crowd{s: s, opened: time.Now()}
	case ui.Countdown:
		return feedFunc(func(context.Context) (time.Duration, error) {
			left := time.Until(feed.To)
			if left > ui.CountdownFrom {
				return left - ui.CountdownFrom, nil
			}
			s.update((*ui.Context).Redraw)
			return max(left-(left-1).Truncate(time.Second), 0), nil // to the next whole second
		})
	case ui.BanEnd:
		return feedFunc(banishment{s}.serve)
	case ui.LessonPassed:
		return feedFunc(func(ctx context.Context) (time.Duration, error) {
			return 0, s.save(ctx, 0, nil, func(p *stored.Profile) {
				p.Lessons = slices.Compact(slices.Sorted(slices.Values(append(p.Lessons, feed.Lesson))))
			})
		})
	case ui.MistakeSearch:
		return &mistakeSearch{s: s}
	case ui.PastTurns:
		return readPast(s, feed)
	case ui.NextTournament:
		return &nextTournament{s: s}
	case ui.Tournaments:
		return &tournamentList{s, map[string]*stored.TournamentHead{}}
	case ui.OneTournament:
		return &tournamentWatch{s: s, feed: feed}
	case ui.TournamentGames:
		return &tournamentGames{s: s, feed: feed}
	case ui.Escort:
		return escort{s, feed, time.Now()}
	case ui.BestGame:
		return feedFunc(channel{s}.tune)
	case ui.WallGames:
		return newWall(s, feed)
	case ui.Followed:
		return &follower{s: s, feed: feed}
	case ui.NextGame:
		return feedFunc(func(ctx context.Context) (time.Duration, error) { return 0, s.rematch(ctx) })
	default:
		panic(fmt.Sprintf("unknown feed %T", feed))
	}
}

// liveGames returns the live list with its boards. Both come from the nodes' memory.
func (h *Host) liveGames(ctx context.Context) []stage.Glance {
	live := h.Cluster.Live(ctx)
	ids := make([]string, len(live))
	for i, game := range live {
		ids[i] = game.ID
	}
	boards, games := h.Cluster.Glances(ctx, ids), make([]stage.Glance, len(live))
	for i, game := range live {
		games[i] = stage.Glance{Summary: game, Board: boards[game.ID].Board}
	}
	return games
}

func give[T any](s *Session, feed ui.Source[T], value T) {
	s.update(func(c *ui.Context) { ui.Write(c, feed, value) })
}

// feedFunc is a feeder that holds nothing.
type feedFunc func(context.Context) (again time.Duration, _ error)

func (f feedFunc) refresh(ctx context.Context, _ bool) (time.Duration, error) { return f(ctx) }
func (feedFunc) stop(context.Context)                                         {}

// rematch enters the game that the room has created, or says why there is none yet.
func (s *Session) rematch(ctx context.Context) error {
	scene := s.scene()
	if scene == nil || !scene.Rematch {
		return nil
	}
	next := scene.Next
	switch {
	case next == nil: // the room is on a node of release 1, which leaves the creating to its viewers
		game, err := s.host.Lobby.Rematch(ctx, scene.Summary)
		if err != nil {
			return err
		}
		next = &stage.NextGame{ID: game}
	case next.Refusal != nil:
		return text.Refusal{Refusal: next.Refusal}
	case next.ID == "":
		return nil
	}
	if err := s.reloadProfile(ctx); err != nil {
		return err
	}
	return s.enter(ctx, next.ID, 0, nil)
}
