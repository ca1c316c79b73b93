package server

import (
	"context"
	"fmt"
	"net/http/httptest"
	"sync"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/hooktest"
)

// startDoomed starts a server that can be killed: it then loses its store, so it hands nothing over.
func startDoomed(t *testing.T, config Config) (_ running, kill func()) {
	config.Listen = "127.0.0.1:0"
	s, err := Listen(t.Context(), config)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(ctx) }) // it fails to close the store again
	kill = func() {
		_ = s.storage.store.Close()
		cancel()
		serving.Wait()
	}
	t.Cleanup(kill)
	return running{Server: s, address: s.listeners.players.Addr().String()}, kill
}

func TestAKnockoutOfTheAPIOutlivesItsNodeAndIsPosted(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		t.Parallel()
		hooks := hooktest.New(t)
		endpoint := httptest.NewServer(hooks)
		t.Cleanup(endpoint.Close)
		config.APIKeys, config.Webhook = []string{testKey}, Webhook{URL: endpoint.URL, Secret: hooktest.Secret}
		first, kill := startDoomed(t, config)
		order := `POST /tournaments {"format":"knockout","dfen":"k7/8/8/8/8/8/7P/R6K w - - 0 1 PRR","startsAt":"` + inAnHour() + `"}`
		cup := first.keyHolder(t).with("Idempotency-Key", "cup").tournament(201, order)
		if config.RedisURL == "" { // a file has one server at a time
			kill()
		}
		s := start(t, config)
		backend, stranger, path := s.keyHolder(t), s.stranger(t), "/tournaments/"+cup.ID
		tvs := map[string]*client.Client{}
		for _, name := range []string{"Ann", "Bob"} {
			tv, id := s.namedTV(t, name)
			must(t, tv.Join(bounded(t), cup.Code))
			tvs[id] = tv
		}
		backend.expect(200, "POST "+path+"/start")
		if config.RedisURL != "" {
			kill()
		}
		if again := backend.with("Idempotency-Key", "cup").tournament(201, order); again.ID != cup.ID {
			t.Errorf("%+v followed %+v", again, cup)
		}

		final := stranger.tournamentWhen("GET "+path, func(got apiTournament) bool { return len(got.Playing) == 1 }).Playing[0]
		await(t, tvs[final.White], func(v *pb.View) bool {
			return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE && !v.GetTable().GetPaused()
		})
		must(t, tvs[final.White].Play(bounded(t), "a1a8"))
		top := stranger.tournamentWhen("GET "+path+"?limit=1", func(got apiTournament) bool {
			return got.State == "finished" && len(hooks.Taken("tournament.finished")) > 0
		})
		rest := stranger.tournament(200, "GET "+path+"?cursor="+top.Next)
		games := stranger.tournament(200, "GET "+path+"/games").Games
		final.Result = "1-0"
		got := fmt.Sprint(top.Standings, rest.Standings, rest.Next, top.Bracket[0][0].Winner, games)
		if want := fmt.Sprintf("[{%s 1 1}] [{%s 2 0}]%[1]s[%[3]v]", final.White, final.Black, final); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if posted := hooks.Taken("tournament.finished")[0].Data; posted["id"] != cup.ID || posted["standings"].([]any)[0].(map[string]any)["player"] != final.White {
			t.Errorf("posted %v", posted)
		}
		backend.expect(409, "POST "+path+"/cancel")
	})
}

func TestADelayedTournamentKeepsItsResultsFromStrangersAndItsCancellingIsPosted(t *testing.T) {
	hooks := hooktest.New(t)
	endpoint := httptest.NewServer(hooks)
	t.Cleanup(endpoint.Close)
	s := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{testKey}, Webhook: Webhook{URL: endpoint.URL, Secret: hooktest.Secret}})
	backend, stranger := s.keyHolder(t), s.stranger(t)
	cup := backend.tournament(201, `POST /tournaments {"format":"arena","seconds":600,"broadcastDelaySeconds":900,"dfen":"k7/8/8/8/8/8/7P/R6K w - - 0 1 PRR","startsAt":"`+inAnHour()+`"}`)
	path, tvs := "/tournaments/"+cup.ID, map[string]*client.Client{}
	for _, name := range []string{"Ann", "Bob"} {
		tv, id := s.namedTV(t, name)
		must(t, tv.Join(bounded(t), cup.Code))
		tvs[id] = tv
	}
	backend.expect(200, "POST "+path+"/start")
	first := stranger.tournamentWhen("GET "+path, func(got apiTournament) bool { return len(got.Playing) == 1 }).Playing[0]
	await(t, tvs[first.White], inPhase(pb.Phase_PHASE_MOVE))
	must(t, tvs[first.White].Play(bounded(t), "a1a8"))
	backend.tournamentWhen("GET "+path, func(got apiTournament) bool { return got.Standings[0].Score == 2 && len(got.Playing) == 1 })
	shown, games := stranger.tournament(200, "GET "+path), stranger.tournament(200, "GET "+path+"/games").Games
	if shown.Standings[0].Score != 0 || len(shown.Playing) != 1 || shown.Playing[0] != first || len(games) > 0 {
		t.Errorf("a stranger sees %+v, and the games %v", shown, games)
	}

	backend.expect(200, "POST "+path+"/cancel")
	shown = stranger.tournamentWhen("GET "+path, func(apiTournament) bool { return len(hooks.Taken("tournament.cancelled")) > 0 })
	if shown.State != "cancelled" || shown.Standings[0].Score != 0 {
		t.Errorf("once it is cancelled, a stranger sees %+v", shown)
	}
	posted := hooks.Taken("tournament.cancelled")[0].Data
	if posted["id"] != cup.ID || posted["standings"].([]any)[0].(map[string]any)["score"] != 2.0 || len(hooks.Taken("tournament.finished")) > 0 {
		t.Errorf("posted %v", posted)
	}
}
