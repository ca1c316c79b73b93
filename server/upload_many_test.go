package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/api/upload"
	"github.com/rollroom/rollroom/server/internal/records/imports"
)

const illegalGame = `{"turns":[{"dice_sorted":"BBN","played_moves":["e2e4"]}]}` + "\n"

// gameLines returns a file of different games, whose White is named by the game's number.
func gameLines(count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, `{"white":"No %d","turns":[{"dice_sorted":"BBN","played_moves":["g1f3"]}]}`+"\n", i+1)
	}
	return lines.String()
}

func postMany(t *testing.T, r running, path, file string, wantStatus int) (report upload.Report) {
	t.Helper()
	status, answer := post(t, r, path, file)
	if json.Unmarshal([]byte(answer), &report) != nil || status != wantStatus {
		t.Fatalf("got %d %s, want %d", status, answer, wantStatus)
	}
	return report
}

func TestWhatTheTVHasNoRoomForIsKeptByItsLink(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		r := start(t, config)
		tv := r.dial(t, false)
		choose(t, tv, "home.more", "more.trainer", "trainer.upload")
		path := "/imports?code=" + await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetInvitation() != nil }).GetScreen().GetInvitation().GetCode()
		report := postMany(t, r, path, gameLines(imports.Quota+2), http.StatusCreated)
		for i, entry := range report.Games {
			if _, kept := get(t, r.address, "/imports/"+entry.ID); !strings.Contains(kept, fmt.Sprintf(`"No %d"`, i+1)) || entry.LinkOnly != (i >= imports.Quota) {
				t.Errorf("%+v is kept as %s", entry, kept)
			}
		}
		if again := postMany(t, r, path, gameLines(2), http.StatusCreated); report.Imported != imports.Quota+2 || again.Games[1].ID != report.Games[1].ID {
			t.Errorf("%+v came again as %+v", report, again)
		}
	})
}

func TestABadGameSpoilsNoOther(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir(), Limits: Limits{ImportsPerHour: 12}})
	report := postMany(t, r, "/imports", gameLines(1)+illegalGame+"{\"tur\n"+gameLines(1), http.StatusMultiStatus)
	if games := report.Games; report.Imported != 2 || games[3].Receipt == nil || games[1].Game != 2 ||
		!strings.Contains(games[1].Error, "turn 1: e2e4 is not legal") || !strings.Contains(games[2].Error, "cut short") {
		t.Errorf("got %+v", report)
	}
	postMany(t, r, "/imports", illegalGame+illegalGame, http.StatusUnprocessableEntity)

	form := "--x\r\nContent-Disposition: form-data; name=file\r\n\r\n" + gameLines(1) + illegalGame + "\r\n--x--\r\n"
	_, page := exchange(t, http.MethodPost, r.address+"/import", form, "Content-Type", "multipart/form-data; boundary=x")
	for _, want := range []string{"Imported 1 of 2 games", "Game 2 was not imported: turn 1", ">No 1 v Black</a>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q: %s", want, page)
		}
	}

	if status, answer := post(t, r, "/imports", gameLines(upload.MaxGames+1)); status != http.StatusRequestEntityTooLarge || !strings.Contains(answer, "301 games") {
		t.Errorf("too many games give %d %.200s", status, answer)
	}
	if report = postMany(t, r, "/imports", gameLines(5), http.StatusMultiStatus); report.Imported != 3 || !strings.Contains(report.Games[4].Error, "too many games were sent") {
		t.Errorf("past the hour's limit: %+v", report)
	}
}
