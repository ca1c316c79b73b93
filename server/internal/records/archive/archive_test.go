package archive

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/engine/record"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const gameID = "abcdefghijklmnopqrst"

// played stores a game in which Ann, as White, sends a seed and Bob does not.
// They press OK up to that many times, and then Ann may resign.
func played(t *testing.T, position string, presses int, resign bool) (*Game, error) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	secret, now := bytes.Repeat([]byte{7}, fairdice.SecretSize), time.Unix(1_800_000_000, 0)
	log := table.Opening(stage.Draft{
		Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE, Position: position, Rated: true},
		White: &stored.Occupant{Device: "device-ann", Name: "Ann", Rating: &stored.Rating{Value: 1499.6}},
		Black: &stored.Occupant{Device: "device-bob", Name: "Bob"},
	}, secret, "123456", now)
	game, err := table.Load(nil, gameID, log, 1, now)
	must(err)
	commit := func(events []*stored.Event, err error) {
		must(err)
		for _, event := range events {
			must(game.Apply(event, now))
		}
		log = append(log, events...)
	}
	commit(game.Decide(stage.Command{Verb: stage.Seed, Player: "device-ann", Commitment: fairdice.Commitment(secret), Text: "hers"}, now))
	for scene := game.Scene(now); presses > 0 && scene.Result == nil; scene = game.Scene(now) {
		if presses--; scene.Table.GetPhase() == pb.Phase_PHASE_BLOCKED {
			commit(game.Hear(game.Alarm(), now))
		} else {
			commit(game.Decide(stage.Command{Verb: stage.OK, Player: scene.Seat(scene.Awaited).Player, Seen: scene.Stamp.Revision}, now))
		}
	}
	if resign {
		commit(game.Decide(stage.Command{Verb: stage.Resign, Player: "device-ann"}, now))
	}

	entries := make([][]byte, len(log))
	for i, event := range log {
		entries[i], err = proto.Marshal(event)
		must(err)
	}
	s, err := boltstore.Open(t.TempDir())
	must(err)
	defer s.Close()
	must(s.Create(t.Context(), gameID, 1, entries, time.Hour))
	for _, missing := range []string{"../" + gameID, strings.Repeat("a", len(gameID))} {
		if _, err := Load(t.Context(), s, nil, missing); !errors.Is(err, ErrNotFound) {
			t.Errorf("the game %q gives %v", missing, err)
		}
	}
	return Load(t.Context(), s, nil, gameID)
}

func TestUnfinishedGameKeepsItsSecret(t *testing.T) {
	if game, err := played(t, "", 10, false); game != nil || !errors.Is(err, ErrUnfinished) {
		t.Errorf("got %+v, %v", game, err)
	}
}

func TestEveryKindOfRecordChecksOut(t *testing.T) {
	const (
		supplied = "the server supplied Black's seed"
		given    = "the first roll came with the starting position; "
		blackOn  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1 "
	)
	for _, c := range []struct {
		position             string
		presses              int
		termination, caveats string
	}{
		{"", 5000, "king_captured", supplied},
		{"", 10, "resign", supplied},
		{"", 0, "aborted", ""},
		{"7k/8/8/8/8/8/8/K7 w - - 98 60", 5000, "no_progress", supplied},
		{blackOn + "pnp", 20, "resign", given + supplied},
		{blackOn + "p", 20, "resign", given + supplied},
	} {
		game, err := played(t, c.position, c.presses, c.presses < 100)
		if err != nil {
			t.Fatal(err)
		}
		text, err := json.Marshal(game)
		if err != nil || bytes.Contains(text, []byte("device-")) || game.Players.White != (Player{Name: "Ann", Rating: 1500}) {
			t.Fatalf("got %s, %v", text, err)
		}
		if game, err = Import(bytes.NewReader(text)); err != nil {
			t.Fatal(err)
		}
		if again, _ := json.Marshal(game); !bytes.Equal(again, text) {
			t.Errorf("importing changed %s to %s", text, again)
		}
		if caveats, err := game.Check(); err != nil || game.Termination != c.termination || strings.Join(caveats, "; ") != c.caveats {
			t.Errorf("%+v: got %s, %q, %v", c, game.Termination, caveats, err)
		}
	}
}

func TestTamperingIsNamed(t *testing.T) {
	for want, tamper := range map[string]func(*Game){
		"turn 3 has the dice":           func(g *Game) { g.Turns[2].Dice[0] = g.Turns[2].Dice[0]%6 + 1 },
		"turn 1 has the dice":           func(g *Game) { g.Fairness.White.Text = "not hers" },
		"turn 2 has the dice":           func(g *Game) { g.Turns = slices.Delete(g.Turns, 1, 2) },
		"turn 4: ":                      func(g *Game) { g.Turns[3].Moves = []string{"a1h8"} },
		"states the result 1/2-1/2":     func(g *Game) { g.Result = "1/2-1/2" },
		"turn 5: the record stops here": func(g *Game) { g.Turns = g.Turns[:5] },
		"does not match its commitment": func(g *Game) { g.Fairness.Secret = strings.Repeat("00", 32) },
		"not 32 bytes":                  func(g *Game) { g.Fairness.Secret = "07" },
		`no "fairness"`:                 func(g *Game) { g.Fairness = nil },
		"supplied for White is not":     func(g *Game) { g.Fairness.White.ByServer = true },
	} {
		game, err := played(t, "", 5000, false)
		if err != nil {
			t.Fatal(err)
		}
		tamper(game)
		if _, err := game.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDiceHiddenInTheStartPositionDoNotPassAsFair(t *testing.T) {
	game, err := played(t, "", 10, true)
	if err != nil {
		t.Fatal(err)
	}
	game.InitialDFEN += " NNN"
	game.Turns = game.Turns[:1]
	game.Turns[0].Moves = []string{"g1f3", "f3e5", "e5f7"}
	if _, err := game.Check(); err == nil || !strings.Contains(err.Error(), "start position: it has dice") {
		t.Errorf("got %v", err)
	}
}

func TestServerThatSuppliedBothSeedsCouldHaveChosen(t *testing.T) {
	secret := make([]byte, fairdice.SecretSize)
	game := Game{Fairness: &Fairness{Commitment: fairdice.Commitment(secret), Secret: hex.EncodeToString(secret)}}
	for _, side := range games.Sides {
		*game.Fairness.Seed(side) = Seed{Text: fairdice.StandIn(secret, side.String()), ByServer: true}
	}
	if caveats, err := game.CheckDice(); err != nil || len(caveats) != 3 || !strings.Contains(caveats[2], "could have chosen") {
		t.Errorf("got %q, %v", caveats, err)
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for want, text := range map[string]string{
		"the file is empty":        "",
		"line 3: a record must be": "{\n\"format\": 1,\n}",
		"want a JSON object":       `[1]`,
		`with a "format"`:          `{"turns":[]}`,
		"has format 2":             `{"format":2}`,
		`"turns" cannot hold`:      `{"format":1,"turns":"none"}`,
		`not "\x1b[2J"`:            `{"format":1,"result":"\u001b[2J"}`,
		"limit of 20000 entries":   `{"turns":[` + strings.Repeat("{},", limits.Entries) + `{}]}`,
		"than the limit of 8 MiB":  strings.Repeat(" ", record.MaxBytes+1),
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGivenRollOfMillionsOfDiceIsRefusedAtOnce(t *testing.T) {
	game := Game{
		InitialDFEN: "k7/8/8/8/8/8/8/K7 w - - 0 1", Result: "*",
		Turns: []Turn{{Dice: slices.Repeat([]int{6}, record.MaxBytes/2)}}, Fairness: &Fairness{FirstRollGiven: true},
	}
	if _, err := game.Replay(nil); err == nil || len(err.Error()) > 200 {
		t.Errorf("got %.200v", err)
	}
}

func TestClocksAndOffersAreExported(t *testing.T) {
	offer := func(kind pb.OfferKind) *stored.Event {
		return &stored.Event{Kind: &stored.Event_Offered{Offered: &pb.Offer{Kind: kind, By: games.Black}}}
	}
	answer := func(accepted bool) *stored.Event {
		return &stored.Event{Kind: &stored.Event_Answered{Answered: &stored.Answered{Accepted: accepted}}}
	}
	roll := &stored.Event{Kind: &stored.Event_Rolled{Rolled: &stored.Rolled{Faces: []byte{6, 6, 6}}}, Clocks: &stored.Clocks{WhiteMs: 5, BlackMs: 7}}
	start, _ := games.DiceChess("")
	var game Game
	game.tell(start, []*stored.Event{roll, offer(stage.Draw), answer(false), offer(stage.Double), answer(true), roll, offer(stage.Rematch), answer(true)})
	const want = "[{1 DRAW_OFFER b} {1 DRAW_DECLINE w} {2 DOUBLE_OFFER b} {2 DOUBLE_ACCEPT w}] &{5 7} true"
	if got := fmt.Sprint(game.Events, game.Turns[1].Clocks, game.Script().GetTurns()[1].GetDoubled()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzImport(f *testing.F) {
	f.Add(`{"turns":[{"dice":[2,4,5],"moves":["g1f3","h1g1"]}],"termination":"double_declined","white_player":"\u202e"}`)
	f.Add(`{"source":"rollroom","format":1,"result":"*","initialDfen":"k7/8/8/8/8/8/8/K7 b - - 0 1","turns":[{"dice":[6]}],"fairness":{"firstRollGiven":true}}`)
	f.Fuzz(func(t *testing.T, text string) {
		game, err := Import(strings.NewReader(text))
		if err != nil {
			return
		}
		first, _ := json.Marshal(game)
		if game, err = Import(bytes.NewReader(first)); err != nil {
			t.Fatalf("%s does not import again: %v", first, err)
		}
		if second, _ := json.Marshal(game); !bytes.Equal(first, second) {
			t.Fatalf("importing changed %s to %s", first, second)
		}
	})
}

func TestADrawIsNobodysResignation(t *testing.T) {
	result := (&Game{Result: "1/2-1/2", Termination: "resign"}).Script().GetResult()
	if result == nil || result.GetEnding() != 0 {
		t.Errorf("got %v", result)
	}
}
