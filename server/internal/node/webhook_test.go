package node_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/api/webhook"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/testing/hooktest"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// hooked restarts the servers with a webhook.
func hooked(t *testing.T, servers ...*server) *hooktest.Backend {
	backend := hooktest.New(t)
	receiver, err := webhook.NewReceiver("http://backend.test", hooktest.Secret, backend)
	equal(t, "the settings' fault", err, nil)
	for _, s := range servers {
		s.Stop()
		s.Webhook = receiver
		s.Restart()
	}
	wait(time.Second)
	return backend
}

func TestAGameIsAnnouncedOnceThoughItIsLoadedAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		backend := hooked(t, s)
		white, black := s.TV(), s.TV()
		white.Create(&pb.Create{Mode: online, Doubling: true})
		wait(time.Second)
		equal(t, "posts with a seat open", len(backend.Tried()), 0)
		black.Join(white.Table().GetCode())
		startedAt := time.Now()
		playQuietly(white, black)
		s.Crash()
		wait(2 * time.Hour)
		s.Restart()
		resign(black)

		equal(t, "posts", len(backend.Tried()), 2)
		started, finished := backend.Taken("game.started")[0], backend.Taken("game.finished")[0]
		equal(t, "the start", started.Timestamp.Equal(startedAt), true)
		equal(t, "the end", finished.Timestamp.Equal(time.Now()), true)
		table := white.Table()
		data, _ := json.Marshal(finished.Data)
		equal(t, "the result", string(data), fmt.Sprintf(`{"black":{"id":%q,"name":%q},"doubling":true,"id":%q,"listed":false,"mode":"online",`+
			`"points":1,"rated":false,"result":"1-0","termination":"resign","turns":2,"white":{"id":%q,"name":%q}}`,
			idOf(black), table.GetBlack().GetName(), table.GetGame(), idOf(white), table.GetWhite().GetName()))
	})
}

func TestARatedResultHasItsChanges(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		backend := hooked(t, s)
		winner := established(t, s, s.TV())
		ratedWin(t, winner, established(t, s, s.TV()))
		data := backend.Taken("game.finished")[0].Data
		for _, side := range []string{"white", "black"} {
			seat := data[side].(map[string]any)
			equal(t, side+"'s rating", seat["rating"], any(1500.0))
			want := map[bool]any{true: 26.0, false: -26.0}[seat["id"] == idOf(winner)]
			equal(t, side+"'s change", data["ratingChanges"].(map[string]any)[side], want)
		}
	})
}

func TestWhatALogHoldsIsAnnouncedWhereverTheKillComes(t *testing.T) {
	for writes, blown := 0, true; blown; writes++ {
		synctest.Test(t, func(t *testing.T) {
			fuse := &storetest.Fuse{Store: &storetest.Memory{}}
			s := servertest.Start(t, fuse, node.Limits{})
			backend := hooked(t, s)
			white, black := s.TV(), s.TV()
			white.Create(&pb.Create{Mode: online})
			game := white.Table().GetGame()

			fuse.Light(writes)
			black.Join(white.Table().GetCode())
			_ = s.Node.Abort(t.Context(), game)
			synctest.Wait()
			white.SwitchOff()
			black.SwitchOff()
			s.Crash()
			blown = fuse.Mend()
			s.Restart()
			wait(3 * time.Second)

			entries, _ := fuse.Read(t.Context(), game)
			log, _ := room.Decode(entries)
			seats, ended := 0, false
			for _, event := range log {
				seats, ended = seats+len(event.Occupants()), ended || event.GetEnded() != nil
			}
			equal(t, fmt.Sprint("a start after ", writes), len(backend.Taken("game.started")) > 0, seats == 2)
			equal(t, fmt.Sprint("a result after ", writes), len(backend.Taken("game.finished")) > 0, ended)
			equal(t, "a game that ended with no kill", ended || blown, true)
		})
	}
}

func TestAHangingBackendDelaysNoGameAndAnotherNodeDelivers(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		backend := hooked(t, a, b, c)
		backend.Answer(hooktest.Hang)
		rude, reporter := friendsOn(t, a, b, &pb.Create{})
		playQuietly(rude, reporter)
		resign(rude)
		wait(okGuard)
		reporter.Choose("person.open", "person.report", "report.reason.stalling")
		waiting, _ := c.Node.Webhooks.Backlog(t.Context())
		equal(t, "the backlog", waiting, 3)

		backend.Answer(http.StatusOK)
		a.Crash()
		b.Crash()
		wait(4 * time.Second)
		for _, eventType := range []string{"game.started", "game.finished", "report.created"} {
			equal(t, eventType, len(backend.Taken(eventType)), 1)
		}
		waiting, _ = c.Node.Webhooks.Backlog(t.Context())
		equal(t, "the backlog after", waiting, 0)
	})
}

func TestALessonIsNotAnnounced(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		backend := hooked(t, s)
		pupil := s.TV()
		pupil.Choose("home.explore", "more.tutorial", "tutorial.move")
		equal(t, "the end's fault", s.Node.Abort(t.Context(), pupil.Table().GetGame()), nil)
		wait(time.Second)
		equal(t, "posts", len(backend.Tried()), 0)
	})
}
