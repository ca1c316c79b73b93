package node_test

import (
	"encoding/json"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/redisstore"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const redisDump = "dump.rdb"

// evening is what a release's program held when it was killed. TestRecordARelease says how it came about.
type evening struct {
	Killed time.Time
	// Devices are listed by their players' names.
	Devices map[string]lastSeen
	Records map[string]*archive.Game
	// Invitation is the code of Flo's open seat, and Pairing the secret of Dī's phone.
	Invitation, Pairing string
}

type lastSeen struct {
	Token, Position, Commitment string
	WhiteClock                  time.Duration
}

func TestGamesOfAReleasedProgramPlayOn(t *testing.T) {
	releases, _ := filepath.Glob("testdata/release-*")
	equal(t, "there are some", len(releases) > 0, true)
	for _, release := range releases {
		name, onFile, onRedis := filepath.Base(release), filepath.Join(release, "file"), filepath.Join(release, "redis")
		t.Run(name+"/file", func(t *testing.T) {
			resumeEvening(t, onFile, func(t *testing.T) store.Store { return openFile(t, unzipInto(t, onFile, boltstore.FileName)) })
		})
		t.Run(name+"/backup", func(t *testing.T) {
			resumeEvening(t, onFile, func(t *testing.T) store.Store { return restoreBackup(t, onFile) })
		})
		t.Run(name+"/redis", func(t *testing.T) {
			url := storetest.Redis(t, `dir "`+unzipInto(t, onRedis, redisDump)+`"`)
			resumeEvening(t, onRedis, func(t *testing.T) store.Store {
				s, err := redisstore.Open(t.Context(), url+"?read_timeout=1m", zap.NewNop())
				fine(t, err)
				t.Cleanup(func() { s.Close() })
				return s
			})
		})
	}
}

// resumeEvening sets the fake clock to just after the kill, so that no deadline in the data ever passes.
func resumeEvening(t *testing.T, fixtures string, open func(*testing.T) store.Store) {
	var e evening
	fine(t, json.Unmarshal(read(t, fixtures, "evening.json"), &e))
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(e.Killed.Add(time.Minute)))
		s := servertest.Start(t, open(t), node.Limits{})
		e.playTimedGame(t, s)
		e.playBot(t, s)
		e.playFairyGameByPhone(t, s)
		e.takeOpenSeat(t, s)
		e.finishGuess(t, s)
		checkRecords(t, s, e.Records)
	})
}

// rejoin switches a device on, and follows rows from its home screen to the game that it left.
func (e evening) rejoin(t *testing.T, s *server, name string, rows ...string) *tv {
	t.Helper()
	seen := e.Devices[name]
	device := s.Connect(&pb.Hello{Token: seen.Token})
	if len(rows) > 0 {
		device.Expect("home", name)
		device.Choose(rows...)
	}
	equal(t, name+"'s position", device.Table().GetPosition(), seen.Position)
	equal(t, name+"'s commitment", device.Table().GetCommitment(), seen.Commitment)
	return device
}

func (e evening) playTimedGame(t *testing.T, s *server) {
	bob, cy := e.rejoin(t, s, "Bob"), e.rejoin(t, s, "Cy")
	refund := clockOf(bob.Table().GetWhite()) - e.Devices["Bob"].WhiteClock
	equal(t, "White's clock is as it was", refund.Abs() < time.Second, true)
	equal(t, "the cube", bob.Table().GetCube().GetValue(), 1)
	bob.Move("a2a4")
	cy.Press(ok)
	equal(t, "Black's roll", bob.Table().GetTurn(), 2)
	wait(11 * time.Minute)
	equal(t, "the end", cy.Table().GetResult().GetEnding(), pb.Ending_ENDING_TIMEOUT)
}

func (e evening) playBot(t *testing.T, s *server) {
	ed := e.rejoin(t, s, "Ed", "home.resume")
	ed.Move("d2d4", "c2c4")
	ed.Press(ok)
	wait(time.Minute)
	equal(t, "the bot's roll", ed.Table().GetTurn(), 2)
}

func (e evening) playFairyGameByPhone(t *testing.T, s *server) {
	di := e.rejoin(t, s, "Dī", "home.resume")
	click(s.Connect(&pb.Hello{Pairing: e.Pairing}), "a7 a6")
	equal(t, "the phone's move", di.Table().GetBoard().GetRows()[2], "p.......")
}

func (e evening) takeOpenSeat(t *testing.T, s *server) {
	flo, guest := e.rejoin(t, s, "Flo"), s.TV()
	equal(t, "join", guest.Join(e.Invitation), accepted)
	flo.Move("e2e4")
	equal(t, "actions", guest.Table().GetActionCount(), 1)
}

func (e evening) finishGuess(t *testing.T, s *server) {
	ann := e.rejoin(t, s, "Ann", "home.more", "more.trainer", "trainer.resume")
	ann.Move("h1h3", "a2a3")
	ann.Press(ok)
	ann.Expect("board", "guess.right")

	for _, page := range []struct{ menu, row, screen, shows string }{
		{"home.more", "more.trainer", "trainer", "trainer.imported"},
		{"home.more", "more.history", "history", "+162"},
		{"home.explore", "more.leaders", "leaders", "Your rating: 1662?"},
		{"home.explore", "more.leaders", "leaders", "leaders.none"}, // release 1 ranked them after one game
	} {
		ann = switchOn(s, ann)
		ann.Choose(page.menu, page.row)
		ann.Expect(page.screen, page.shows)
	}
}
