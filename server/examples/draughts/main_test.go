package main

import (
	"bufio"
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bounded ends a test that would otherwise hang.
func bounded(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func start(t *testing.T, listen, data string) (url string, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	served := make(chan error, 1)
	go func() {
		err := serve(ctx, server.Config{Listen: listen, DataDir: data}, out)
		out.CloseWithError(err)
		served <- err
	}()
	stop = sync.OnceFunc(func() { cancel(); check(t, <-served) })
	t.Cleanup(stop)
	line, err := bufio.NewReader(printed).ReadString('\n')
	check(t, err)
	return strings.Fields(line)[1], stop
}

func dial(t *testing.T, url string) *client.Client {
	c, err := client.Dial(bounded(t), client.Options{URLs: []string{url}})
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

func await(t *testing.T, c *client.Client, condition func(*pb.View) bool) *pb.View {
	t.Helper()
	view, err := c.Await(bounded(t), condition)
	if err != nil {
		t.Fatalf("%v; the last view: %v", err, c.View())
	}
	return view
}

// click takes the cursor to a square with the arrows, and presses OK.
func click(t *testing.T, c *client.Client, square string) {
	t.Helper()
	choices := c.View().GetChoices()
	index := func(name string) uint32 {
		return uint32(slices.IndexFunc(choices, func(choice *pb.Choice) bool { return choice.GetSquare() == name }))
	}
	from := index(c.View().GetFocus().GetCursor())
	routes := map[uint32][]pb.Button{from: nil}
	for queue := []uint32{from}; len(queue) > 0; queue = queue[1:] {
		for arrow, to := range choices[queue[0]].GetPress() {
			if _, seen := routes[to]; !seen {
				routes[to], queue = append(slices.Clone(routes[queue[0]]), pb.Button_BUTTON_UP+pb.Button(arrow)), append(queue, to)
			}
		}
	}
	route, reachable := routes[index(square)]
	if !reachable {
		t.Fatalf("no arrows reach %s in %v", square, c.View())
	}
	for _, button := range append(route, pb.Button_BUTTON_OK) {
		check(t, c.Press(bounded(t), button))
	}
}

func TestTheMenusLeadToABotThatMovesFirst(t *testing.T) {
	url, _ := start(t, "127.0.0.1:0", t.TempDir())
	ctx, c := bounded(t), dial(t, url)
	for _, id := range []string{"home.explore", "more.games", "variant.name", "variant.bot", "bot.expert"} {
		screen := c.View().GetScreen()
		row := slices.IndexFunc(screen.GetRows(), func(r *pb.Row) bool { return r.GetLabel().GetId() == id })
		if row < 0 {
			t.Fatalf("%s is not in %v", id, screen)
		}
		check(t, c.Point(ctx, &pb.Point{Target: &pb.Point_Row{Row: uint32(row)}}))
	}
	table := await(t, c, func(v *pb.View) bool { return v.GetTable().GetActionCount() == 1 }).GetTable()
	if said := table.GetLastActions()[0].GetSpoken().GetText(); table.GetVariant() != draughts.Name || !strings.HasPrefix(said, "black man from") {
		t.Errorf("in %s, the bot played %q", table.GetVariant(), said)
	}
}

func TestAWholeGameByKeysThroughARestart(t *testing.T) {
	ctx, data := bounded(t), t.TempDir()
	url, stop := start(t, "127.0.0.1:0", data)
	white, black, viewer := dial(t, url), dial(t, url), dial(t, url)
	control := &pb.TimeControl{InitialSeconds: 600}
	check(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Variant: "draughts", Side: pb.Side_SIDE_WHITE, TimeControl: control}))
	check(t, black.Join(ctx, white.View().GetTable().GetCode()))
	id := white.View().GetTable().GetGame()
	check(t, viewer.Watch(ctx, id))

	at, multipleJumps := must(parse("")), 0
	random := rand.New(rand.NewPCG(1, 0))
	shows := func(v *pb.View) bool {
		return v.GetTable().GetPosition() == at.String() && v.GetTable().GetPhase() != pb.Phase_PHASE_WAITING
	}
	for turn := 0; len(at.Moves()) > 0; turn++ {
		if turn == 10 {
			epoch := await(t, viewer, shows).GetFocus().GetRevision().GetEpoch()
			stop()
			start(t, strings.TrimPrefix(url, "http://"), data)
			for _, c := range []*client.Client{white, black, viewer} {
				await(t, c, func(v *pb.View) bool { return v.GetFocus().GetRevision().GetEpoch() != epoch && shows(v) })
			}
		}
		mover, move := []*client.Client{black, white}[turn%2], at.Moves()[random.IntN(len(at.Moves()))]
		await(t, mover, shows)
		for _, step := range move.Steps {
			click(t, mover, step.Square.String())
		}
		at = must(at.Play(move.Name))
		if taken := await(t, viewer, shows).GetTable().GetLastActions()[0].GetCaptures(); len(taken) != move.Capture {
			t.Fatalf("%s is shown taking %v", move.Name, taken)
		}
		if move.Capture > 1 {
			multipleJumps++
		}
	}
	result := viewer.View().GetTable().GetResult()
	if result.GetEnding() != pb.Ending_ENDING_NO_MOVES || result.GetWinner() != pb.Side(at.Result().Winner) || multipleJumps == 0 {
		t.Fatalf("the game ended with %v, after %d multiple jumps", result, multipleJumps)
	}

	record, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, url+"/games/"+id, nil)))
	check(t, err)
	defer record.Body.Close()
	receipt, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodPost, url+"/imports", record.Body)))
	check(t, err)
	defer receipt.Body.Close()
	if receipt.StatusCode != http.StatusCreated {
		t.Fatalf("importing the record: %s", must(io.ReadAll(receipt.Body)))
	}
	check(t, viewer.Review(ctx, &pb.Review{Game: id}))
	await(t, viewer, func(v *pb.View) bool {
		return v.GetTable().GetMode() == pb.Mode_MODE_REVIEW && v.GetTable().GetVariant() == draughts.Name
	})
}
