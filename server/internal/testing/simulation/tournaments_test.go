package simulation

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestTournamentsKeepTheirPromisesThroughAStorm(t *testing.T) {
	for seed := *first; seed < *first+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			simulate(t, scenario{
				seed: seed, storm: 40 * time.Second, deadline: 15 * time.Minute, oddsOfMishap: []int{100, 400, 2000}[seed%3],
				cast: func(w *world) {
					w.startTournament(stored.Arena, 5)
					w.startTournament(stored.Knockout, 5)
				},
			})
		})
	}
}

func anArena(w *world) { w.startTournament(stored.Arena, 2) }

func editingTournaments(edit func(old, next *stored.Tournament)) func(*world) store.Store {
	return editingValues("tournament/", edit)
}

func doublePoints(old, next *stored.Tournament) {
	if len(next.GetPlayed()) > len(old.GetPlayed()) {
		next.Entrants[0].Score += rules.WinPoints
	}
}

func forgetPlayed(_, next *stored.Tournament) { next.Played = nil }

func neverStart(_, next *stored.Tournament) {
	next.Head.State, next.Head.StartsUnixMs = stored.TournamentUpcoming, 0
}

// insist repeats a call on one node after another, as a caller who gets no answer would.
func (c *client) insist(call func(context.Context, *tournament.Service) error) {
	for !c.world.overdue() {
		if p := c.world.machines[c.luck.below(machines)].Load(); p != nil {
			ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
			err := call(ctx, p.node.Tournaments())
			if cancel(); err == nil || errors.Is(err, rules.ErrOver) || errors.Is(err, rules.ErrStarted) {
				return
			}
		}
		c.idle(100 * time.Millisecond)
	}
}

// startTournament has every player create the same tournament, join it, and play it out.
func (w *world) startTournament(format stored.TournamentFormat, players int) {
	plan := tournament.Plan{ID: lobby.IDOf(format.String()), Format: format, StartsAt: w.began.Add(w.storm / 5), Duration: w.storm}
	for i := range players {
		w.start(&party{}, func(c *client, p *party) {
			c.idle(0)
			c.insist(func(ctx context.Context, s *tournament.Service) error {
				if _, err := s.Create(ctx, plan); err != nil {
					return err
				}
				return s.Join(ctx, plan.ID, c.player)
			})
			if c.compete(p, plan.ID); i == 0 {
				w.checkTournament(plan.ID)
			}
		})
	}
}

// compete plays a little of each game that the profile names, and resigns it.
func (c *client) compete(p *party, id string) {
	w := c.world
	var shown string
	var resignAt time.Time
	for c.stays(p) {
		game := c.view.GetTable().GetGame()
		if game != shown {
			shown, resignAt = game, time.Now().Add(c.luck.upTo(6*time.Second))
		}
		switch next := w.profileOf(c.player).GetTournamentGame(); {
		case c.playing() && time.Now().Before(resignAt):
			c.play()
		case c.playing():
			c.follow(toResign)
		case next != "" && next != game:
			c.send(&pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: next}}})
		case w.tournament(id).GetSettled():
			return
		}
	}
}

func (w *world) tournament(id string) *stored.Tournament {
	t := &stored.Tournament{}
	if value, err := w.store.Get(context.Background(), "tournament/"+id); err == nil {
		w.must(proto.Unmarshal(value, t))
	}
	return t
}

// checkTournament works the standings out again from the logs of all the games that name it.
func (w *world) checkTournament(id string) {
	t := standings.Of(w.tournament(id))
	if t.GetHead().GetState() != stored.TournamentFinished || !t.GetSettled() {
		w.broken(tournamentEnds, "%v", t.GetHead())
		return
	}
	arena, ends := t.GetHead().GetFormat() == stored.Arena, t.GetHead().EndsAt()
	listed := map[string]int{}
	for _, game := range t.GetPlayed() {
		listed[game.GetId()]++
	}
	wins, draws, busy := map[string]uint32{}, map[string]uint32{}, map[string][][2]int64{}
	logs, _ := w.contents()
	for game, log := range logs {
		summary, _ := w.replay(game, log)
		if summary.Setup.GetTournament() != id {
			continue
		}
		if listed[game] != 1 {
			w.broken(pairedOnce, "%s lists game %s %d times", id, game, listed[game])
		}
		span := [2]int64{log[0].GetUnixMs(), math.MaxInt64}
		if summary.Result != nil {
			span[1] = summary.EndedAt.UnixMilli()
		}
		counts := summary.Result != nil && (!arena || !summary.EndedAt.After(ends))
		for _, side := range []pb.Side{pb.Side_SIDE_WHITE, pb.Side_SIDE_BLACK} {
			who := summary.Occupant(side).Player()
			for _, other := range busy[who] {
				if span[0] < other[1] && other[0] < span[1] {
					w.broken(pairedOnce, "%s was in another game during %s", who, game)
				}
			}
			busy[who] = append(busy[who], span)
			if counts && summary.Result.GetWinner() == side {
				wins[who]++
			} else if counts && summary.Result.GetWinner() == pb.Side_SIDE_UNSPECIFIED {
				draws[who]++
			}
		}
	}
	for _, s := range t.Standings {
		who := s.GetPlayer()
		if s.GetWins() != wins[who] || s.GetDraws() != draws[who] || arena && s.GetScore() != rules.WinPoints*wins[who]+rules.DrawPoints*draws[who] {
			w.broken(scoredOnce, "{%v} won %d and drew %d", s.Entrant, wins[who], draws[who])
		}
		if s.GetPause() == stored.Pause_PAUSE_ABSENT {
			w.broken(scoredOnce, "{%v} was paused for the server's faults", s.Entrant)
		}
	}
	if len(wins) == 0 || !arena && count(t.Standings, func(s *standings.Standing) bool { return !s.Paused() }) != 1 {
		w.broken(tournamentEnds, "it has no winner: %v", t.Tournament)
	}
	w.t.Logf("%v: %d players, %d games", t.GetHead().GetFormat(), len(t.Standings), len(listed))
}
