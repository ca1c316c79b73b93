package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server"
)

// botRig is a real server, a person's device and the bots seated there.
type botRig struct {
	*testing.T
	ctx    context.Context
	url    string
	person *client.Client
}

func newBotRig(t *testing.T) *botRig {
	t.Parallel()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	s, err := server.Listen(ctx, server.Config{Listen: "127.0.0.1:0", DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	t.Cleanup(func() { stop(); <-served })
	r := &botRig{T: t, ctx: ctx, url: s.URL() + "/ws"}
	r.person, err = client.Dial(ctx, client.Options{URLs: []string{r.url}})
	r.must(err)
	t.Cleanup(r.person.Close)
	return r
}

func (r *botRig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// printed takes a command's lines, and then its error as text.
type printed chan string

func (p printed) Write(line []byte) (int, error) {
	p <- strings.TrimSpace(string(line))
	return len(line), nil
}

func (r *botRig) seat(ctx context.Context, args ...string) printed {
	lines := make(printed, 8)
	go func() {
		lines <- fmt.Sprint(runBotTool(ctx, &botCommand{}, "", lines, append(args, "--url", r.url, "--pace=0s")...))
	}()
	return lines
}

// invite has the person play White from a position, against a bot.
func (r *botRig) invite(player, dfen string) printed {
	r.must(r.person.Create(r.ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Side: pb.Side_SIDE_WHITE, Dfen: dfen, Doubling: true}))
	return r.seat(r.ctx, player, "--join", r.person.View().GetScreen().GetInvitation().GetCode())
}

func (r *botRig) await(condition func(*pb.View) bool) *pb.Table {
	r.Helper()
	view, err := r.person.Await(r.ctx, condition)
	if err != nil {
		r.Fatalf("%v, on %v", err, r.person.View())
	}
	return view.GetTable()
}

func (r *botRig) awaitPrompt(id string) {
	r.Helper()
	r.await(func(v *pb.View) bool { return strings.HasPrefix(v.GetScreen().GetPrompt().GetId(), id) })
}

// choose clicks a row once it shows, and again while its dialog is too new.
func (r *botRig) choose(id string) {
	r.Helper()
	for row := -1; ; time.Sleep(50 * time.Millisecond) {
		r.await(func(v *pb.View) bool {
			row = slices.IndexFunc(v.GetScreen().GetRows(), func(row *pb.Row) bool { return row.GetLabel().GetId() == id })
			return row >= 0
		})
		err := r.person.Point(r.ctx, &pb.Point{Target: &pb.Point_Row{Row: uint32(row)}})
		if refusal, ok := errors.AsType[*client.Refusal](err); !ok || refusal.Reason != pb.Reason_REASON_STALE {
			r.must(err)
			return
		}
	}
}

func TestTwoSeatedBotsPlayAGameOut(t *testing.T) {
	r := newBotRig(t)
	host := r.seat(r.ctx, "medium")
	code := <-host
	r.must(r.person.Watch(r.ctx, code))
	guest := r.seat(r.ctx, "medium", "--join", code, "--name", "Mill")
	got := []string{<-host, <-guest, <-host, <-guest}
	slices.Sort(got)
	if !slices.Equal(got, []string{"<nil>", "<nil>", "lost: king captured", "won: king captured"}) {
		t.Errorf("got %q", got)
	}
	table := r.await(func(v *pb.View) bool { return v.GetTable().GetResult() != nil })
	white, black := table.GetWhite(), table.GetBlack()
	if names := white.GetName() + black.GetName(); !white.GetBot() || !black.GetBot() || names != "MillMedium bot" && names != "Medium botMill" {
		t.Errorf("got %v and %v", white, black)
	}
}

func TestABotJoinsTheQueueAgainAfterAGame(t *testing.T) {
	r := newBotRig(t)
	r.must(r.person.Configure(r.ctx, &pb.Configure{AllowBots: new(true)}))
	r.must(r.person.Seek(r.ctx, &pb.Seek{}))
	ctx, interrupt := context.WithCancel(r.ctx)
	lines := r.seat(ctx, "easy", "--queue")
	table := r.await(func(v *pb.View) bool { return v.GetTable() != nil })
	if table.GetWhite().GetBot() == table.GetBlack().GetBot() {
		t.Errorf("got %v and %v", table.GetWhite(), table.GetBlack())
	}
	r.must(r.person.Press(r.ctx, pb.Button_BUTTON_MENU))
	r.choose("menu.resign")
	r.choose("confirm.yes")
	if got := <-lines; got != "aborted" {
		t.Errorf("the bot printed %q", got)
	}
	r.choose("result.home")
	r.choose("home.quick")
	r.await(func(v *pb.View) bool {
		return slices.ContainsFunc(v.GetScreen().GetRows(), func(row *pb.Row) bool { return row.GetValue().GetText() == "1 bot" })
	})
	interrupt()
	<-lines
}

func TestASeatedBotAnswersOffersByItsChances(t *testing.T) {
	// No dice can take a king in the first turns.
	const (
		behind = "7k/6pp/8/8/8/PPPPPPPP/PPPPPPPP/KRRQQQRR w - - 0 1 N"
		ahead  = "krrqqqrr/pppppppp/pppppppp/8/8/8/6PP/7K w - - 0 1 N"
	)
	for _, c := range []struct{ name, dfen, row, want string }{
		{"takes a draw", behind, "menu.draw", "drawn: agreed"},
		{"drops a double", behind, "menu.double", "lost: double declined"},
		{"declines a draw, and doubles", ahead, "menu.draw", "won: double declined"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newBotRig(t)
			lines := r.invite("easy", c.dfen)
			r.awaitPrompt("prompt.roll")
			r.must(r.person.Press(r.ctx, pb.Button_BUTTON_MENU))
			r.choose(c.row)
			if c.dfen == ahead {
				r.await(func(v *pb.View) bool { return v.GetScreen().GetNotice().GetId() == "notice.draw_declined" })
				r.must(r.person.Press(r.ctx, pb.Button_BUTTON_OK))
				for r.person.View().GetTable().GetPhase() == pb.Phase_PHASE_MOVE {
					r.must(r.person.Press(r.ctx, pb.Button_BUTTON_OK))
				}
				r.choose("offer.decline")
			}
			if got := <-lines; got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestASeatedBotPlaysARematchAndResignsWhenStopped(t *testing.T) {
	r := newBotRig(t)
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	lines := r.seat(ctx, "easy")
	r.must(r.person.Join(r.ctx, <-lines))
	first := r.person.View().GetTable().GetGame()
	r.awaitPrompt("prompt.roll")
	r.must(r.person.Press(r.ctx, pb.Button_BUTTON_OK)) // an aborted game would offer no rematch
	r.must(r.person.Press(r.ctx, pb.Button_BUTTON_MENU))
	for _, row := range []string{"menu.resign", "confirm.yes", "result.rematch"} {
		r.choose(row)
	}
	r.await(func(v *pb.View) bool { return v.GetTable().GetGame() != first })
	r.awaitPrompt("prompt.roll")
	// A seat is connected before its client has seen the game. The bot's seed shows that it has.
	const openingAndSeeds = 5
	r.await(func(v *pb.View) bool { return v.GetFocus().GetRevision().GetPosition() >= openingAndSeeds })
	stop()
	if got := <-lines + ", " + <-lines; got != "won: resigned, context canceled" {
		t.Errorf("got %q", got)
	}
	r.await(func(v *pb.View) bool { return v.GetTable().GetResult() != nil })
}

func TestASeatedProgramThatForfeitsResigns(t *testing.T) {
	r := newBotRig(t)
	lines := r.invite("exec:echo a1a1", "7k/6pp/8/8/8/8/8/K7 b - - 0 1 PPP")
	if got := <-lines; !strings.Contains(got, "the player forfeits") || strings.Contains(got, "could not resign") {
		t.Errorf("got %q", got)
	}
	if table := r.await(func(v *pb.View) bool { return v.GetTable().GetResult() != nil }); table.GetResult().GetWinner() != pb.Side_SIDE_WHITE {
		t.Errorf("got %v", table.GetResult())
	}
}
