package node_test

import (
	"errors"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// moveTime is enough for a log to leave the store, and for its room to look for it.
const moveTime = 200 * time.Second

// giveArchive restarts a server with an archive in a second store, as PostgreSQL cannot run on the fake clock.
func giveArchive(s *server) *storetest.Flaky {
	far := &storetest.Flaky{Store: &storetest.Memory{}}
	s.Finished.Archive = finished.ShelfIn(far, 0)
	s.Restart()
	return far
}

func inStore(t *testing.T, s store.Store, game string) bool {
	_, err := s.Holder(t.Context(), game)
	return !errors.Is(err, store.ErrNotFound)
}

func finishedGames(t *testing.T, s *server) []finished.Game {
	page, err := s.Node.Finished.List(t.Context(), finished.Query{})
	fine(t, err)
	return page.Games
}

func shortGame(t *testing.T, s *server) (white, black *tv, game string) {
	white, black = friends(t, s, &pb.Create{Side: whiteSide})
	playQuietly(white, black)
	resign(white)
	return white, black, white.Table().GetGame()
}

func TestAGameLeavesTheStoreAndCanStillBeWatchedAndReviewed(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		giveArchive(s)
		white, black, game := shortGame(t, s)
		position := white.Table().GetPosition()
		white.Press(back)
		black.Press(back)
		wait(moveTime)
		equal(t, "the store has it", inStore(t, s.Store, game), false)
		white.Choose("home.more", "more.history", "history.lost", "review.open")
		white.Expect("board", "review.title")

		viewer := s.TV()
		equal(t, "watching", viewer.Watch(game), accepted)
		equal(t, "the position", viewer.Table().GetPosition(), position)
		wait(moveTime)
		equal(t, "the store has it again", inStore(t, s.Store, game), false)
		equal(t, "the games", len(finishedGames(t, s)), 1)
	})
}

func TestPlayersWhoSitAtAResultDoNotNoticeItMoveAndCanPlayAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		giveArchive(s)
		white, black, game := shortGame(t, s)
		wait(moveTime)
		equal(t, "the store has it", inStore(t, s.Store, game), false)
		white.Choose("result.rematch")
		wait(okGuard)
		black.Choose("offer.accept")
		equal(t, "a new game", white.Table().GetGame() != game && black.Table().GetGame() != game, true)
		equal(t, "rooms that paused", s.Logs.FilterMessage("room paused").Len(), 0)
	})
}

func TestOpeningAnArchivedGameDoesNotStartItsRematchAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		giveArchive(s)
		white, black, first := shortGame(t, s)
		wait(okGuard)
		white.Choose("result.rematch")
		wait(okGuard)
		black.Choose("offer.accept")
		second := white.Table().GetGame()
		playQuietly(black, white)
		resign(white)
		white.SwitchOff()
		black.SwitchOff()
		wait(moveTime)
		s.Restart()

		viewer := s.TV()
		equal(t, "watching", viewer.Watch(first), accepted)
		wait(time.Second)
		_, err := archive.Load(t.Context(), s.Node.Finished.Logs(), nil, second)
		fine(t, err)
	})
}

func TestGamesGoOnWhileTheArchiveIsDown(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		far := giveArchive(s)
		far.SetDown(true)
		white, black, game := shortGame(t, s)
		wait(moveTime)
		s.Restart()
		wait(okGuard)
		white.Choose("result.rematch")
		wait(okGuard)
		black.Choose("offer.accept")
		equal(t, "a new game", white.Table().GetGame() != game, true)
		equal(t, "the store has it", inStore(t, s.Store, game), true)
		equal(t, "a warning for each run", s.Logs.FilterMessageSnippet("moving games").Len(), 2)

		far.SetDown(false)
		wait(2 * time.Second)
		equal(t, "the store has it afterwards", inStore(t, s.Store, game), false)
		equal(t, "the archive has it", inStore(t, far, game), true)
	})
}

func TestAViewerIsToldThatTheArchiveIsDown(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		far := giveArchive(s)
		white, black, game := shortGame(t, s)
		white.Press(back)
		black.Press(back)
		wait(moveTime)
		far.SetDown(true)
		viewer := s.TV()
		equal(t, "watching", viewer.Watch(game), pb.Reason_REASON_NO_SUCH_GAME)
		equal(t, "the notice", viewer.Screen().GetNotice().GetId(), "refusal.archive_away")
		far.SetDown(false)
		equal(t, "watching afterwards", viewer.Watch(game), accepted)
	})
}

func TestGamesExpireWhereverTheyAre(t *testing.T) {
	for name, moving := range map[string]bool{"in the store": false, "in the archive": true} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				s.Finished.Keep, s.Finished.ConfirmedKeep = 3*time.Minute, 3*time.Minute
				s.Restart()
				place := s.Store
				if moving {
					place = giveArchive(s)
				}
				white, black, game := shortGame(t, s)
				white.SwitchOff()
				black.SwitchOff()
				wait(s.Finished.Keep - time.Second)
				equal(t, "the games just before", len(finishedGames(t, s)), 1)
				wait(2 * time.Second)
				equal(t, "the games just after", len(finishedGames(t, s)), 0)
				equal(t, "watching", s.TV().Watch(game), noGame)
				wait(s.Finished.Keep)
				fine(t, place.Dump(t.Context(), func(item store.Item) error {
					if item.Name == game || item.Name == "finished/"+game || len(item.Members) > 0 && item.Members[0].Member == game {
						t.Errorf("%s is left", item.Name)
					}
					return nil
				}))
			})
		})
	}
}

func TestAChangeOfRetentionReachesTheGamesThatAreStored(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		keptFor := func(game string) (left time.Duration) {
			fine(t, s.Store.Dump(t.Context(), func(item store.Item) error {
				if item.Name == game && !item.Expires.IsZero() {
					left = time.Until(item.Expires).Round(time.Hour)
				}
				return nil
			}))
			return left
		}
		_, _, game := shortGame(t, s)
		equal(t, "by default", keptFor(game), finished.DefaultKeep)
		for _, keep := range []time.Duration{finished.ForEver, 48 * time.Hour} {
			s.Finished.Keep, s.Finished.ConfirmedKeep = keep, keep
			s.Restart()
			white, _ := friends(t, s, &pb.Create{})
			_, _, later := shortGame(t, s)
			equal(t, "an earlier game", keptFor(game), max(keep, 0))
			equal(t, "a later game", keptFor(later), max(keep, 0))
			equal(t, "a game in play", keptFor(white.Table().GetGame()), 90*24*time.Hour)
		}
	})
}

func TestAShorterRetentionDeletesNothingUntilItIsConfirmed(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, _ := shortGame(t, s)
		white.SwitchOff()
		black.SwitchOff()
		for _, c := range []struct {
			confirmed time.Duration
			left      int
		}{{0, 1}, {time.Hour, 1}, {time.Minute, 0}} {
			s.Finished.Keep, s.Finished.ConfirmedKeep = time.Minute, c.confirmed
			s.Restart()
			wait(2 * time.Minute)
			equal(t, "the games with "+c.confirmed.String()+" confirmed", len(finishedGames(t, s)), c.left)
		}
	})
}

func TestTheGamesOfRelease1AreListedAndMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := servertest.Start(t, openFile(t, unzipInto(t, "testdata/release-1", boltstore.FileName)), node.Limits{})
		wait(time.Second)
		records := map[string]*archive.Game{}
		for _, game := range finishedGames(t, s) {
			record, err := archive.Load(t.Context(), s.Store, nil, game.Entry.GetId())
			fine(t, err)
			records[record.ID] = record
		}
		equal(t, "some are listed", len(records) > 0, true)

		far := giveArchive(s)
		wait(time.Second)
		equal(t, "the games", len(finishedGames(t, s)), len(records))
		for id, record := range records {
			equal(t, "the archive has "+id, inStore(t, far, id), true)
			moved, err := archive.Load(t.Context(), far, nil, id)
			fine(t, err)
			equal(t, "its record is the same", reflect.DeepEqual(moved, record), true)
		}
	})
}
