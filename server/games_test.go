package server

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/rollroom/rollroom/bot"
	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/testing/race"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func hotSeatOf(variant, position string) *pb.Create {
	return &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT, Variant: variant, Dfen: position}
}

func TestTwoServersAreMountedInOneMuxWithGamesOfTheirOwn(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	for id, strip := range map[string]bool{"one": true, "two": false} {
		s, err := New(t.Context(), Config{DataDir: t.TempDir(), PublicURL: site.URL + "/" + id, Games: []game.Rules{race.Rules(id, nil)}})
		must(t, err)
		handler := s.Handler()
		if strip {
			handler = http.StripPrefix("/"+id, handler)
		}
		mux.Handle("/"+id+"/", handler)
		served := make(chan error)
		go func() { served <- s.Serve(t.Context()) }()
		t.Cleanup(func() { must(t, <-served) })
	}
	for own, other := range map[string]string{"one": "two", "two": "one"} {
		ctx, address := bounded(t), strings.TrimPrefix(site.URL, "http://")+"/"+own
		c, err := client.Dial(ctx, client.Options{URLs: []string{"http://" + address + "/"}})
		must(t, err)
		t.Cleanup(c.Close)
		if c.Create(ctx, hotSeatOf(other, "")) == nil {
			t.Errorf("server %s has the other's game", own)
		}
		must(t, c.Create(ctx, hotSeatOf(own, "4 0 1")))
		must(t, c.Play(ctx, "a6"))
		for path, want := range map[string]string{"/": "<html", "/games/" + c.View().GetTable().GetGame(): `"termination":"by_rule"`} {
			if status, body := get(t, address, path); status != http.StatusOK || !strings.Contains(body, want) {
				t.Errorf("%s%s: %d %.200s", own, path, status, body)
			}
		}
	}
}

func TestAGameTakesThePlaceOfAFairyGameWithItsID(t *testing.T) {
	t.Parallel()
	core, logs := observer.New(zap.InfoLevel)
	loaded, err := loadRepertoire(Config{Games: []game.Rules{race.Rules("makruk", nil)}}, zap.New(core))
	must(t, err)
	var definitions []string
	for _, variant := range loaded.variants {
		if variant.GetId() == "makruk" {
			definitions = append(definitions, variant.GetDefinition())
		}
	}
	if len(definitions) != 1 || definitions[0] != "" || loaded.variants.Find("shatranj") == nil {
		t.Errorf("makruk is offered as %q, among %d games", definitions, len(loaded.variants))
	}
	if logs.FilterField(zap.Strings("variants", []string{"makruk: a game written in Go has its id"})).Len() != 1 {
		t.Errorf("the log has %v", logs.All())
	}
}

func TestAGameWhoseRulesAreGoneIsRefusedAndKept(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, without Config) {
		ctx, with := bounded(t), without
		with.Games = []game.Rules{race.Rules("race", nil)}
		s := start(t, with)
		player := s.dial(t, false)
		must(t, player.Create(ctx, hotSeatOf("race", "")))
		must(t, player.Play(ctx, "a3"))
		id := player.View().GetTable().GetGame()
		player.Close()
		returning := func(s running) *client.Client {
			c, err := client.Dial(ctx, client.Options{URLs: []string{"http://" + s.address}, Token: player.Token()})
			must(t, err)
			t.Cleanup(c.Close)
			return c
		}
		s.stop()

		s = start(t, without)
		const why = "does not have the rules"
		refused := returning(s)
		if err := refused.Watch(ctx, id); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("opening it: %v", err)
		}
		if status, body := get(t, s.address, "/games/"+id); status != http.StatusConflict || !strings.Contains(body, why) {
			t.Errorf("its record: %d %s", status, body)
		}
		refused.Close()
		s.stop()

		back := returning(start(t, with))
		must(t, back.Watch(ctx, id))
		must(t, back.Play(ctx, "b2"))
		if got := back.View().GetTable().GetPosition(); got != "2 1 1" {
			t.Errorf("the game went on to %q", got)
		}
	})
}

func TestAGameWithDiceHasARecordThatProvesThem(t *testing.T) {
	t.Parallel()
	ctx, s := bounded(t), start(t, Config{DataDir: t.TempDir(), Games: []game.Rules{race.WithDice("race")}})
	player := s.dial(t, false)
	must(t, player.Create(ctx, hotSeatOf("race", "4 4 1")))
	for player.View().GetTable().GetResult() == nil { // whatever the dice, OK gets there
		must(t, player.Press(ctx, pb.Button_BUTTON_OK))
	}
	_, body := get(t, s.address, "/games/"+player.View().GetTable().GetGame())
	record, err := archive.Read(strings.NewReader(body))
	must(t, err)
	_, err = record.CheckDice()
	must(t, err)
	if status, answer := fetch(t, http.MethodPost, s.address+"/imports", body); status != http.StatusCreated {
		t.Errorf("importing it: %d %s", status, answer)
	}
}

func TestAFaultyGameStopsOnlyItsOwnRoom(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ hangs, inBot bool }{
		"a move panics": {}, "a move hangs": {hangs: true}, "the bot panics": {inBot: true}, "the bot hangs": {hangs: true, inBot: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx := bounded(t)
			var hung atomic.Int32
			rules := race.Rules("race", func(method string, at race.Position) {
				if method != "Play" || at.Ranks[1] != 3 {
					return
				}
				if c.hangs {
					hung.Add(1)
					<-t.Context().Done()
				}
				panic("a fault of the game")
			})
			core, logs := observer.New(zap.ErrorLevel)
			config := Config{DataDir: t.TempDir(), Games: []game.Rules{rules}, Log: zap.New(core)}
			s := start(t, config)
			unlucky, other := s.dial(t, false), s.dial(t, false)
			must(t, other.Create(ctx, hotSeatOf("race", "")))
			if c.inBot {
				must(t, unlucky.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_BOT, Variant: "race", Dfen: "0 3 1", Side: pb.Side_SIDE_BLACK}))
				await(t, unlucky, func(v *pb.View) bool { return v.GetTable().GetPaused() })
			} else {
				must(t, unlucky.Create(ctx, hotSeatOf("race", "0 3 1")))
				if err := unlucky.Play(ctx, "a2"); err == nil || !strings.Contains(err.Error(), "have a fault") {
					t.Errorf("the move: %v", err)
				}
			}
			if logs.FilterMessage("room paused").Len() == 0 {
				t.Error("the operator was not told")
			}

			carryOn := func(s running) {
				must(t, other.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_BOT, Variant: "race", Dfen: "4 0 1", Side: pb.Side_SIDE_BLACK}))
				await(t, other, func(v *pb.View) bool { return v.GetTable().GetResult().GetWinner() == pb.Side_SIDE_WHITE })
				if status, _ := get(t, s.address, "/readyz"); status != http.StatusOK || len(s.node.Rooms.Scenes()) < 2 {
					t.Errorf("readiness is %d, with %d rooms listed", status, len(s.node.Rooms.Scenes()))
				}
			}
			must(t, other.Play(ctx, "a2"))
			carryOn(s)
			s.stop()
			if hung.Load() > 1 {
				t.Errorf("%d goroutines hang", hung.Load())
			}

			epoch := unlucky.View().GetFocus().GetRevision().GetEpoch()
			other.Close()
			config.Listen = s.address
			s = start(t, config) // it adopts the faulty room
			await(t, unlucky, func(v *pb.View) bool { return v.GetFocus().GetRevision().GetEpoch() != epoch })
			other = s.dial(t, false)
			carryOn(s)
		})
	}
}

// plodder is a race whose own bot goes one square, even where two would win.
type plodder struct{ race.Position }

func (p plodder) Play(name string) (game.Position, error) {
	next, err := p.Position.Play(name)
	if err != nil {
		return nil, err
	}
	return plodder{next.(race.Position)}, nil
}

func (p plodder) Plan(level bot.Level, _ *rand.Rand, _ func() bool) ([]string, error) {
	p.Hook("Plan "+level.String(), p.Position)
	return []string{p.Moves()[0].Name}, nil
}

func TestAGamesOwnPlannerPlaysItsBot(t *testing.T) {
	t.Parallel()
	var askedAtItsLevel atomic.Bool
	rules := race.Rules("race", func(method string, _ race.Position) {
		if method == "Plan hard" {
			askedAtItsLevel.Store(true)
		}
	})
	plain := rules.Start
	rules.Start = func(text string) (game.Position, error) {
		first, err := plain(text)
		if err != nil {
			return nil, err
		}
		return plodder{first.(race.Position)}, nil
	}
	player := start(t, Config{DataDir: t.TempDir(), Games: []game.Rules{rules}}).dial(t, false)
	must(t, player.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_BOT, Bot: "hard", Variant: "race", Dfen: "3 0 1", Side: pb.Side_SIDE_BLACK}))
	view := await(t, player, func(v *pb.View) bool { return v.GetTable().GetPosition() != "3 0 1" })
	if got := view.GetTable().GetPosition(); got != "4 0 2" || !askedAtItsLevel.Load() {
		t.Errorf("the bot went to %q; asked at its level: %v", got, askedAtItsLevel.Load())
	}
}

func TestAGameIsPlayedAcrossTwoNodesAndOutlivesOne(t *testing.T) {
	t.Parallel()
	ctx, config := bounded(t), Config{RedisURL: storetest.Redis(t), Games: []game.Rules{race.Rules("race", nil)}}
	first, second := start(t, config), start(t, config)
	white, black := first.dial(t, false), second.dial(t, true)
	reaches := func(c *client.Client, position string) {
		t.Helper()
		await(t, c, func(v *pb.View) bool {
			return v.GetTable().GetPosition() == position && v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE && !v.GetTable().GetPaused()
		})
	}
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Variant: "race", Dfen: "0 1 1", Side: pb.Side_SIDE_WHITE}))
	must(t, black.Join(ctx, white.View().GetTable().GetCode()))
	reaches(white, "0 1 1")
	must(t, white.Play(ctx, "a2"))
	reaches(black, "1 1 2")
	must(t, black.Play(ctx, "b4"))
	reaches(white, "1 3 1")

	white.Close()
	first.stop()
	white, err := client.Dial(ctx, client.Options{URLs: []string{"http://" + second.address}, Token: white.Token()})
	must(t, err)
	t.Cleanup(white.Close)
	reaches(white, "1 3 1")
	must(t, white.Play(ctx, "a3"))
	reaches(black, "2 3 2")
	must(t, black.Play(ctx, "b6"))
	if _, record := get(t, second.address, "/games/"+black.View().GetTable().GetGame()); !strings.Contains(record, `"result":"0-1"`) {
		t.Errorf("the record is %s", record)
	}
}
