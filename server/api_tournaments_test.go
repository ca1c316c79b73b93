package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// apiTournament has the fields that tests look at, of any answer about tournaments.
type apiTournament struct {
	ID, Code, URL, State, Schedule, Tournament, Next string
	StartsAt                                         time.Time
	Standings                                        []struct {
		Player       string
		Place, Score int
	}
	Playing, Games         []struct{ ID, White, Black, Result string }
	Bracket                [][]struct{ Upper, Lower, Winner string }
	Tournaments, Schedules []apiTournament
}

func (u apiUser) tournament(status int, request string) (answer apiTournament) {
	u.t.Helper()
	must(u.t, json.Unmarshal([]byte(u.expect(status, request).body), &answer))
	return answer
}

// tournamentWhen repeats a request until its answer meets a condition.
func (u apiUser) tournamentWhen(request string, condition func(apiTournament) bool) apiTournament {
	u.t.Helper()
	for ctx := bounded(u.t); ; {
		if answer := u.tournament(http.StatusOK, request); condition(answer) {
			return answer
		} else if !wait.For(ctx, 20*time.Millisecond) {
			u.t.Fatalf("%s still gives %+v", request, answer)
		}
	}
}

func inAnHour() string { return time.Now().Add(time.Hour).Format(time.RFC3339) }

func TestATournamentIsCreatedOnceAndOnlyAKeyGetsItsCode(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		config.APIKeys = []string{testKey}
		s := start(t, config)
		const order = `POST /tournaments {"name":"Friday","format":"arena","seconds":600}`
		arena := s.keyHolder(t).with("Idempotency-Key", "friday").tournament(201, order)
		if arena.State != "running" || len(arena.Code) != 6 || arena.URL != "http://"+s.address+"/?join="+arena.Code {
			t.Errorf("created %+v", arena)
		}
		hidden := s.keyHolder(t).tournament(201, `POST /tournaments {"format":"knockout","private":true,"startsAt":"`+inAnHour()+`"}`)
		s.stop()

		s = start(t, config)
		backend, stranger := s.keyHolder(t), s.stranger(t)
		if again := backend.with("Idempotency-Key", "friday").tournament(201, order); again.ID != arena.ID || again.Code != arena.Code {
			t.Errorf("%+v followed %+v", again, arena)
		}
		if got := stranger.tournament(200, "GET /tournaments").Tournaments; len(got) != 1 || got[0].ID != arena.ID || got[0].Code+got[0].URL != "" {
			t.Errorf("a stranger's list is %+v", got)
		}
		if body := stranger.expect(200, "GET /tournaments/"+arena.ID).body; strings.Contains(body, arena.Code) || !strings.Contains(body, `"standings":[]`) {
			t.Errorf("a stranger gets %s", body)
		}
		page := backend.tournament(200, "GET /tournaments?limit=1")
		last := backend.tournament(200, "GET /tournaments?limit=1&cursor="+page.Next)
		if page.Tournaments[0].Code != arena.Code || last.Tournaments[0].ID != hidden.ID || last.Next != "" {
			t.Errorf("a key's pages are %+v and %+v", page, last)
		}

		backend.expect(409, "POST /tournaments/"+hidden.ID+"/start")
		for range 2 {
			if got := backend.tournament(200, "POST /tournaments/"+hidden.ID+"/cancel"); got.State != "cancelled" || got.Code != "" {
				t.Errorf("cancelling gives %+v", got)
			}
		}
		stranger.expect(404, "GET /tournaments/nothing")
		stranger.expect(422, "GET /tournaments/"+arena.ID+"?cursor="+page.Next)
		backend.expect(404, "POST /tournaments/nothing/cancel")
	})
}

func TestABadTournamentIsRefusedByItsField(t *testing.T) {
	backend := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{testKey}}).keyHolder(t)
	const knockout = `"format":"knockout",`
	for fields, field := range map[string]string{
		`"format":"swiss"`:                                      "format",
		`"format":"arena"`:                                      "seconds",
		`"format":"arena","seconds":43201`:                      "seconds",
		`"format":"arena","seconds":3601,"repeat":"hourly"`:     "seconds",
		knockout + `"name":"a\nb"`:                              "name",
		knockout + `"name":"` + strings.Repeat("é", 61) + `"`:   "name",
		knockout + `"startsAt":"tomorrow"`:                      "startsAt",
		knockout + `"startsAt":"9999-01-01T00:00:00Z"`:          "startsAt",
		knockout + `"dfen":"8/8"`:                               "dfen",
		knockout + `"variant":"none"`:                           "variant",
		knockout + `"repeat":"monthly"`:                         "repeat",
		knockout + `"repeat":"daily","timeZone":"Mars/Tharsis"`: "timeZone",
		knockout + `"repeat":"daily","timeZone":"Local"`:        "timeZone",
		knockout + `"timeZone":"Europe/Berlin"`:                 "timeZone",
	} {
		if body := backend.expect(422, "POST /tournaments {"+fields+"}").body; !strings.Contains(body, `"location":"body.`+field+`"`) {
			t.Errorf("%s: %s does not name %s", fields, body, field)
		}
	}
	if got := backend.tournament(200, "GET /tournaments").Tournaments; len(got) > 0 {
		t.Errorf("created %+v", got)
	}
}

func TestAScheduleIsListedAndEnded(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		config.APIKeys = []string{testKey}
		backend := start(t, config).keyHolder(t)
		now := backend.tournament(201, `POST /tournaments {"format":"arena","seconds":600,"repeat":"hourly"}`)
		next := backend.tournamentWhen("GET /schedules", func(got apiTournament) bool {
			return got.Schedules[0].Tournament != "" && got.Schedules[0].Tournament != now.ID
		}).Schedules[0]
		if next.ID != now.Schedule || next.StartsAt.Sub(now.StartsAt).Round(time.Minute) != time.Hour {
			t.Errorf("%+v follows %+v", next, now)
		}
		backend.expect(204, "DELETE /schedules/"+now.Schedule)
		backend.expect(404, "DELETE /schedules/"+now.Schedule)
		states := fmt.Sprintln(backend.tournament(200, "GET /tournaments/"+now.ID).State, backend.tournament(200, "GET /tournaments/"+next.Tournament).State)
		if states != "running cancelled\n" {
			t.Errorf("the two are %s", states)
		}

		// Tokyo's clocks do not change, and this was a Tuesday.
		weekly := backend.tournament(201, `POST /tournaments {"format":"knockout","repeat":"weekly","timeZone":"Asia/Tokyo","startsAt":"2020-01-07T19:00:00+09:00"}`)
		if got := weekly.StartsAt.Format("Monday 15:04"); got != "Tuesday 10:00" || time.Since(weekly.StartsAt) > time.Hour {
			t.Errorf("a weekly one starts at %v", weekly.StartsAt)
		}
	})
}
