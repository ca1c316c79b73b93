package node_test

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// farArchive is an archive apart from the store, which can stop answering.
type farArchive struct {
	finished.Archive
	silent atomic.Bool
	lists  atomic.Int32
}

func withFarArchive(s *server) *farArchive {
	far := &farArchive{Archive: finished.ShelfIn(&storetest.Memory{}, 0)}
	s.Finished.Archive = far
	s.Stop()
	s.Restart()
	return far
}

func (f *farArchive) List(ctx context.Context, query finished.Query) ([]finished.Game, error) {
	if f.lists.Add(1); f.silent.Load() {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return f.Archive.List(ctx, query)
}

// winAgainstMany has a device beat players whose names are numbers. It returns those, the last first.
func winAgainstMany(t *testing.T, s *server, device *tv, count int) (beaten []string) {
	for i := range count {
		loser, name := s.TV(), strconv.Itoa(1000+i)
		loser.Configure(&pb.Configure{Name: &name})
		equal(t, "create", device.Create(&pb.Create{Mode: online}), accepted)
		loser.Join(device.Table().GetCode())
		playQuietly(device, loser)
		resign(loser)
		loser.SwitchOff()
		wait(time.Millisecond)
		beaten = slices.Insert(beaten, 0, name)
	}
	wait(okGuard)
	device.Press(back)
	return beaten
}

func focusedOpponent(device *tv) string {
	return device.Screen().GetRows()[device.Screen().GetFocusedRow()].GetLabel().GetArgs()[0]
}

func pageOf(device *tv) [2]uint32 {
	return [2]uint32{device.Screen().GetPage().GetNumber(), device.Screen().GetPage().GetCount()}
}

func turnPages(device *tv, button pb.Button, times int) {
	device.Press(slices.Repeat([]pb.Button{button}, times)...)
}

func TestYourGamesPagesThroughAWholeHistory(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		far := withFarArchive(s)
		device := s.TV()
		beaten := winAgainstMany(t, s, device, 60)
		wait(10 * time.Minute)
		beaten = append(winAgainstMany(t, s, device, 50), beaten...) // so some games have moved, and some not
		device.Choose("home.more", "more.history")
		device.Expect("history", "Won 110 · Drawn 0 · Lost 0")
		for i, name := range beaten {
			equal(t, "going down", focusedOpponent(device), name)
			equal(t, "the page", pageOf(device), [2]uint32{uint32(i/7 + 1), 16})
			device.Press(down)
		}
		equal(t, "after the last", focusedOpponent(device), beaten[0])

		turnPages(device, right, 14)
		lists := far.lists.Load()
		device.Press(up)
		equal(t, "up, into the stretch before", focusedOpponent(device), beaten[97])
		device.Press(down)
		equal(t, "reads for two stretches", far.lists.Load()-lists, 2)
		turnPages(device, left, 8)
		equal(t, "left, through two stretches", focusedOpponent(device), beaten[42])

		turnPages(device, right, 9)
		device.Press(down, ok)
		s.Restart()
		device.Expect("finished", "Beat "+beaten[106], "finished.invite")
		device.Press(back)
		equal(t, "after a kill", focusedOpponent(device), beaten[106])
		device.Press(ok)
		device.Choose("review.open")
		equal(t, "the review is of it", strings.Contains(seatNames(device), beaten[106]), true)
	})
}

func TestYourGamesAnswersKeysWhileTheArchiveIsSilentAndSaysSo(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		far := withFarArchive(s)
		device := s.TV()
		beaten := winAgainstMany(t, s, device, 51)
		far.silent.Store(true)
		began := time.Now()
		device.Choose("home.more", "more.history")
		device.Expect("history", "Won 51", beaten[0])
		turnPages(device, right, 7)
		device.Expect("history", "history.loading")
		device.Press(left, right)
		equal(t, "the time that keys took", time.Since(began), 0)

		wait(5 * time.Second)
		device.Expect("history", "history.away")
		far.silent.Store(false)
		wait(time.Second)
		equal(t, "once it is back", focusedOpponent(device), beaten[49])
	})
}

func TestTheRecordTakesInOnceTheGamesThatRelease1DidNotCount(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		winAgainstMany(t, s, device, 52)
		_, err := player.NewBook(s.Store, nil).Update(t.Context(), idOf(device), func(p *stored.Profile) { p.EarlierGames = nil })
		fine(t, err)
		winAgainstMany(t, s, device, 1)
		for range 2 {
			device = switchOn(s, device)
			device.Choose("home.more", "more.history")
			device.Expect("history", "Won 53 ·")
		}
	})
}

func TestArchivedGamesGoWithAHistoryIntoAnAccountAndItsDownload(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		withFarArchive(s)
		guest := s.TV()
		beaten := winAgainstMany(t, s, guest, 52)
		wait(10 * time.Minute)
		ann := signInAsAnn(s, guest.Token())
		wait(okGuard)
		ann.Choose("carry.player", "confirm.yes")
		wait(time.Second)
		ann = signInAsAnn(s, "")
		ann.Choose("home.more", "more.history")
		turnPages(ann, right, 7)
		ann.Expect("history", "Won 52 ·", beaten[49], beaten[51])

		var file bytes.Buffer
		var export account.Export
		fine(t, s.Node.Accounts.Exports.Write(t.Context(), &file, player.AccountID("ann")))
		fine(t, json.Unmarshal(file.Bytes(), &export))
		equal(t, "games in the download", len(export.Games), 52)
		for i, game := range export.Games {
			equal(t, "in order", slices.Contains([]string{game.Players.White.Name, game.Players.Black.Name}, beaten[i]), true)
		}
	})
}

// archivedNames returns the names in an archive's entries as they are stored. This one cannot rewrite a log, as PostgreSQL can.
func archivedNames(t *testing.T, archive finished.Archive) string {
	games, err := archive.List(t.Context(), finished.Query{Limit: 10})
	fine(t, err)
	var names []string
	for _, game := range games {
		names = append(names, game.Entry.GetWhite().GetName(), game.Entry.GetBlack().GetName())
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

func TestADeletedNameLeavesTheArchiveOnceThatCanBeReached(t *testing.T) {
	for _, why := range []string{"it is silent", "the server runs without it"} {
		run(t, func(t *testing.T, s *server) {
			far := withFarArchive(s)
			leaver := called(t, s, "Leaver")
			ratedWin(t, leaver, called(t, s, "Rival"))
			wait(10 * time.Minute)
			if far.silent.Store(true); why != "it is silent" {
				s.Finished.Archive = nil
				s.Restart()
			}
			deleteData(switchOn(s, leaver))
			wait(time.Minute)
			equal(t, "while "+why+", the store holds the name", strings.Join(holding(t, s, "Leaver"), " "), "")
			equal(t, "and the archive", archivedNames(t, far.Archive), "Leaver, Rival")

			s.Crash()
			far.silent.Store(false)
			s.Finished.Archive = far
			s.Restart()
			wait(5 * time.Second)
			equal(t, "afterwards", archivedNames(t, far.Archive), deletedName+", Rival")
		})
	}
}
