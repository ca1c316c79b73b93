package server

import (
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// onOneNodeAndTwo gives a test the same server twice on a file, and then two that share Redis. They have testKey.
func onOneNodeAndTwo(t *testing.T, test func(t *testing.T, here, there running)) {
	t.Run("file", func(t *testing.T) {
		r := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{testKey}})
		test(t, r, r)
	})
	t.Run("two nodes", func(t *testing.T) {
		config := Config{RedisURL: storetest.Redis(t), APIKeys: []string{testKey}}
		test(t, start(t, config), start(t, config))
	})
}

func TestABackendModeratesAPlayer(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, here, there running) {
		tv, id := here.namedTV(t, "Annika")
		backend, stranger := there.keyHolder(t), there.stranger(t)
		for query, want := range map[string][]string{"ANNIK": {id}, id: {id}, "Zebedee": nil} {
			if found := idsIn(backend.read("GET /players?q=" + query).Players); !slices.Equal(found, want) {
				t.Errorf("%s finds %q", query, found)
			}
		}
		if made := backend.read("POST /players/" + id + "/rename {}").Name; made == "" || made == "Annika" {
			t.Errorf("the made-up name is %q", made)
		}
		backend.read("POST /players/" + id + `/rename {"name":"Calm Heron"}`)

		earliest := time.Now().Add(time.Hour).Truncate(time.Millisecond)
		until := backend.read("POST /players/" + id + `/ban {"reason":"Stalling","seconds":3600}`).Ban.Until
		if until.Before(earliest) || until.After(time.Now().Add(time.Hour)) {
			t.Errorf("the ban ends at %v", until)
		}
		await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetName() == "banned" })
		if seen := backend.read("GET /players/" + id); seen.Ban == nil || seen.LastSeen == "" || seen.Record == nil {
			t.Errorf("a backend sees %+v", seen)
		}
		if seen := stranger.read("GET /players/" + id); seen.Name != "Calm Heron" || seen.Ban != nil || seen.LastSeen != "" || seen.Record != nil {
			t.Errorf("a stranger sees %+v", seen)
		}
		backend.read("POST /players/" + id + "/unban")
		await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetName() == "home" })

		acts := backend.read("GET /journal?player=" + id).Acts
		if len(acts) != 4 || !slices.Equal(backend.walk("GET /journal?"), idsIn(acts)) || backend.walk("GET /journal?player=other") != nil {
			t.Errorf("the journal has %+v", acts)
		}
	})
}

func TestABackendListsAndClosesReports(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, here, there running) {
		for _, reporter := range []string{"a", "b", "c"} {
			must(t, moderation.NewInbox(here.storage.store).File(t.Context(), "", &stored.Report{Player: "x", Name: "<b>X</b>", Reason: "name", Reporter: reporter}))
		}
		backend := there.keyHolder(t)
		all, first := idsIn(backend.read("GET /reports").Reports), backend.read("GET /reports?limit=1")
		if len(all) != 3 || first.Reports[0].Name != "<b>X</b>" || !backend.read("POST /reports/"+all[0]+"/close").Closed {
			t.Fatalf("there are %q, and the first page is %+v", all, first)
		}
		if rest := idsIn(backend.read("GET /reports?cursor=" + first.Next).Reports); !slices.Equal(rest, all[1:]) {
			t.Errorf("after one that has been closed come %q, of %q", rest, all)
		}
		if open, closedToo := backend.walk("GET /reports?"), backend.walk("GET /reports?all=true"); !slices.Equal(open, all[1:]) || !slices.Equal(closedToo, all) {
			t.Errorf("%q are open, of %q", open, closedToo)
		}
		backend.expect(422, "GET /journal?cursor="+first.Next)
	})
}

func TestTheListedLeaderboardHidesTheBanned(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		config.APIKeys = []string{testKey}
		r := start(t, config)
		var ids []string
		for i, name := range []string{"Annika", "Boris", "Carmen"} {
			_, id := r.namedTV(t, name)
			rating := &stored.Rating{Value: 1100 - 100*float64(i), Deviation: 50, Volatility: 0.06, UnixMs: time.Now().UnixMilli()}
			_, err := r.node.Players().Update(t.Context(), id, func(p *stored.Profile) { p.Rating = rating })
			must(t, err)
			must(t, r.storage.store.Rank(t.Context(), "ratings", id, rating.GetValue(), 10))
			ids = append(ids, id)
		}
		if leaders := r.stranger(t).walk("GET /leaderboard?"); !slices.Equal(leaders, ids) {
			t.Errorf("got %q, want %q", leaders, ids)
		}
		r.keyHolder(t).read("POST /players/" + ids[0] + `/ban {"reason":"Stalling","seconds":3600}`)
		if body := r.stranger(t).expect(200, "GET /leaderboard").body; strings.Contains(body, "Annika") || !strings.Contains(body, `"rating":900`) {
			t.Errorf("got %s", body)
		}
	})
}
