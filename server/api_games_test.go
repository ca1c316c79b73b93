package server

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
)

func listsGames(count int) func(apiThing) bool {
	return func(page apiThing) bool { return len(page.Games) == count && !page.Partial }
}

func TestLiveGamesAreListedFromEveryNode(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, here, there running) {
		var public, all, secrets []string
		for i, r := range []running{here, there, here, there, here} {
			white := r.dial(t, false)
			game, code := startCapture(t, white, r.dial(t, false), i < 3)
			if all, secrets = append(all, game), append(secrets, `"`+code+`"`, white.Token()); i < 3 {
				public = append(public, game)
			}
		}
		must(t, here.dial(t, false).Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_ONLINE, Listed: true})) // it has not started

		for _, test := range []struct {
			user apiUser
			want []string
		}{{here.stranger(t), public}, {there.keyHolder(t), all}} {
			test.user.readUntil("GET /live", listsGames(len(test.want)))
			if got := test.user.walk("GET /live?"); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(test.want))) {
				t.Errorf("got %q, want %q", got, test.want)
			}
			body := test.user.expect(200, "GET /live").body
			if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(body, secret) }) {
				t.Errorf("one of %q is in %s", secrets, body)
			}
		}
		_, watched, _ := strings.Cut(here.stranger(t).read("GET /live").Games[0].Watch, "http://"+here.address+"/?watch=")
		must(t, there.dial(t, false).Watch(bounded(t), watched))
	})
}

// playCaptures has White win a game for each value of listed, and returns their ids as a list gives them.
func playCaptures(t *testing.T, backend apiUser, white, black *client.Client, listed ...bool) (newestFirst []string) {
	t.Helper()
	for i, public := range listed {
		game, _ := startCapture(t, white, black, public)
		must(t, white.Play(bounded(t), "a1a8"))
		backend.readUntil("GET /games", listsGames(i+1))
		newestFirst = slices.Insert(newestFirst, 0, game)
	}
	return newestFirst
}

func TestPrivateGamesAreListedOnlyWithAKey(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, here, there running) {
		white, annika := here.namedTV(t, "Annika")
		black, boris := there.namedTV(t, "Boris")
		backend, stranger := there.keyHolder(t), there.stranger(t)
		games := playCaptures(t, backend, white, black, true, false, true)
		for _, test := range []struct {
			user  apiUser
			query string
			want  []string
		}{
			{backend, "", games}, {backend, "player=" + annika, games}, {backend, "player=nobody", nil},
			{stranger, "player=" + boris, []string{games[0], games[2]}},
		} {
			if got := test.user.walk("GET /games?" + test.query); !slices.Equal(got, test.want) {
				t.Errorf("%s: got %q, want %q", test.query, got, test.want)
			}
		}
		stranger.expect(401, "GET /games")
		stranger.expect(404, "GET /games/"+games[1])
		backend.expect(200, "GET /games/"+games[1])

		game := stranger.read("GET /games/" + games[0])
		if game.Result != "1-0" || game.Termination != "king_captured" || game.White.ID != annika || game.Black.Name != "Boris" {
			t.Errorf("got %+v", game)
		}
		if status, _ := fetch(t, "GET", strings.TrimPrefix(game.URL, "http://"), ""); status != 200 {
			t.Errorf("%s gives %d", game.URL, status)
		}

		must(t, player.TombstonesIn(here.storage.store).Raise(t.Context(), boris)) // a deletion's first step
		for _, request := range []string{"GET /games", "GET /games/" + games[0], "GET /games/export"} {
			if body := backend.expect(200, request).body; strings.Contains(body, "Boris") || strings.Contains(body, boris) || !strings.Contains(body, "Annika") {
				t.Errorf("%s: %s", request, body)
			}
		}
		if left := stranger.walk("GET /games?player=" + boris); left != nil {
			t.Errorf("a deleted player has %q", left)
		}
	})
}

func TestAnExportHasEveryRecordAndCanBeResumed(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, here, there running) {
		backend := there.keyHolder(t)
		export := func(cursor string) (lines []apiThing) {
			for text := range strings.Lines(backend.expect(200, "GET /games/export?cursor="+cursor).body) {
				var line apiThing
				must(t, json.Unmarshal([]byte(text), &line))
				lines = append(lines, line)
			}
			return lines
		}
		if lines := export(""); lines != nil {
			t.Errorf("a new server exports %+v", lines)
		}
		games := playCaptures(t, backend, here.dial(t, false), here.dial(t, false), true, false, true)
		lines := export("")
		if !slices.Equal(idsIn(lines), games) || lines[2].Next != "" || !slices.Equal(idsIn(export(lines[0].Next)), games[1:]) {
			t.Fatalf("got %+v, want %q", lines, games)
		}
		for _, line := range lines {
			record, err := archive.Read(strings.NewReader(string(line.Record)))
			must(t, err)
			if _, err := record.Check(); err != nil || record.ID != line.ID {
				t.Errorf("%s: %v", line.Record, err)
			}
		}
	})
}
