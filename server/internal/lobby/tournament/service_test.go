package tournament_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

var wait = servertest.Wait

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// club is one tournament on a server.
type club struct {
	*servertest.Server
	t   *testing.T
	id  string
	tvs []*servertest.TV
}

func hold(t *testing.T, plan tournament.Plan, players int, test func(t *testing.T, c *club)) {
	servertest.Run(t, func(t *testing.T, s *servertest.Server) {
		created, err := s.Node.Tournaments().Create(t.Context(), plan)
		equal(t, "creating", err, nil)
		c := &club{Server: s, t: t, id: created.GetHead().GetId()}
		for range players {
			tv := s.TV()
			equal(t, "joining", c.service().Join(t.Context(), c.id, tv.Player()), nil)
			c.tvs = append(c.tvs, tv)
		}
		test(t, c)
	})
}

var (
	arena    = tournament.Plan{Format: stored.Arena, Duration: 10 * time.Minute, Public: true}
	knockout = tournament.Plan{Format: stored.Knockout}
)

func (c *club) service() *tournament.Service { return c.Node.Tournaments() }

func (c *club) start() {
	equal(c.t, "starting", c.service().Start(c.t.Context(), c.id, tournament.Operator), nil)
	wait(0)
}

func (c *club) now() *standings.Snapshot {
	c.t.Helper()
	snapshot, err := c.service().Get(c.t.Context(), c.id)
	equal(c.t, "reading", err, nil)
	return snapshot
}

func (c *club) standing(player int) *standings.Standing {
	return c.now().Standing(c.tvs[player].Player())
}

func (c *club) profile(player int) *stored.Profile {
	profile, err := c.Node.Players().Get(c.t.Context(), c.tvs[player].Player())
	equal(c.t, "reading a profile", err, nil)
	return profile
}

func (c *club) sit(player int) *servertest.TV {
	c.t.Helper()
	tv, game := c.tvs[player], c.profile(player).GetTournamentGame()
	if tv.Table().GetGame() != game {
		equal(c.t, "going to the game", tv.Watch(game), servertest.Accepted)
	}
	return tv
}

func (c *club) resign(player int) {
	c.t.Helper()
	wait(time.Second)
	tv := c.sit(player)
	tv.Press(servertest.Back)
	tv.Choose("menu.resign", "confirm.yes")
	wait(0)
}

func TestAnArenaKeepsItsResultAndGamesAsLongAsGamesAreKept(t *testing.T) {
	hold(t, arena, 2, func(t *testing.T, c *club) {
		var ends []string
		c.service().OnEnd(func(_ context.Context, ended *standings.Snapshot) error {
			if ends = append(ends, ended.Standings[0].GetPlayer()); len(ends) == 1 {
				return errors.New("not yet")
			}
			return nil
		})
		c.start()
		const games = 203 // more than a page
		var ids []string
		for range games {
			ids = append(ids, c.standing(0).Game)
			c.resign(0)
		}
		equal(t, "the score", c.standing(1).GetScore(), games*rules.WinPoints)
		listed, _ := c.service().Public(t.Context())
		equal(t, "the players in the list", listed[0].GetPlayers(), 2)
		wait(arena.Duration)

		result := c.now()
		equal(t, "the state", result.GetHead().GetState(), stored.TournamentFinished)
		equal(t, "the hook's runs", strings.Join(ends, " "), c.tvs[1].Player()+" "+c.tvs[1].Player())
		equal(t, "the profile's tournament", c.profile(0).GetTournament()+c.profile(0).GetTournamentGame(), "")
		page, err := c.service().Games(t.Context(), result, 198, 4)
		equal(t, "reading games", err, nil)
		equal(t, "games across two pages", page[0].ID+page[3].ID, ids[198]+ids[201])
		listed, _ = c.service().Public(t.Context())
		equal(t, "tournaments listed", len(listed), 0)
		_, err = c.service().Find(t.Context(), result.GetHead().GetCode())
		equal(t, "the code leads nowhere", errors.Is(err, tournament.ErrNotFound), true)

		c.Stop()
		wait(finished.DefaultKeep - time.Hour)
		_, err = c.Store.Get(t.Context(), "tournament/"+c.id)
		equal(t, "the result, late in its life", err, nil)
		wait(2 * time.Hour)
		c.Restart()
		_, err = c.service().Get(t.Context(), c.id)
		equal(t, "the result has expired", errors.Is(err, tournament.ErrNotFound), true)
	})
}

func TestOneWhoDoesNotRollLosesOnceAndIsPaused(t *testing.T) {
	hold(t, arena, 2, func(t *testing.T, c *club) {
		c.start()
		c.sit(0)
		c.sit(1)
		white := c.now().Live[0].White.GetPlayer()
		wait(5 * time.Minute)
		equal(t, "the pause", c.now().Standing(white).GetPause(), stored.Pause_PAUSE_ABSENT)
		equal(t, "the other's score", c.now().Standings[0].GetScore(), rules.WinPoints)
		equal(t, "coming back", c.service().Join(t.Context(), c.id, white), nil)
		wait(0)
		equal(t, "games", len(c.now().Live), 1)
	})
}

func TestTheOfflineTheBannedAndTheBlockedAreNotPaired(t *testing.T) {
	hold(t, arena, 4, func(t *testing.T, c *club) {
		c.tvs[0].SwitchOff()
		_, err := c.Node.Desk.Ban(t.Context(), moderation.Banning{Player: c.tvs[1].Player(), Reason: "Stalling", For: time.Hour})
		equal(t, "banning", err, nil)
		_, err = c.Node.Players().Update(t.Context(), c.tvs[2].Player(), func(p *stored.Profile) {
			p.Blocked = []*stored.Occupant{{Device: c.tvs[3].Player()}}
		})
		equal(t, "blocking", err, nil)
		c.start()
		wait(tournament.OfflinePatience + 2*time.Second)
		equal(t, "games", len(c.now().Live)+tournament.Ended(c.now()), 0)
		equal(t, "the offline player", c.standing(0).GetPause(), stored.Pause_PAUSE_ABSENT)
		equal(t, "the banned player", c.standing(1).GetPause(), stored.Pause_PAUSE_REMOVED)
		equal(t, "joining under a ban", errors.Is(c.service().Join(t.Context(), c.id, c.tvs[1].Player()), tournament.ErrBarred), true)
	})
}

func TestAnOutageCountsAgainstNobody(t *testing.T) {
	hold(t, arena, 3, func(t *testing.T, c *club) {
		c.start()
		game := c.now().Live[0].ID
		wait(40 * time.Second)
		c.Crash()
		wait(5 * time.Minute)
		c.Restart()
		wait(40 * time.Second)
		equal(t, "the game", c.now().Live[0].ID, game)
		for player := range c.tvs {
			equal(t, "a pause", c.standing(player).Paused(), false)
		}
	})
}

func TestAKnockoutThatBothFinalistsMissHasNoWinner(t *testing.T) {
	hold(t, knockout, 2, func(t *testing.T, c *club) {
		c.tvs[0].SwitchOff()
		c.tvs[1].SwitchOff()
		c.start()
		wait(2 * time.Minute)
		equal(t, "the state", c.now().GetHead().GetState(), stored.TournamentFinished)
		equal(t, "the winner", c.now().Rounds()[0][0].GetWinner(), 0)
	})
}

func TestOnlyEntrantsLearnAResultBeforeTheBroadcastShowsIt(t *testing.T) {
	const delay = time.Minute
	plan := knockout
	plan.Setup = &stored.Setup{BroadcastDelaySeconds: uint32(delay.Seconds())}
	hold(t, plan, 2, func(t *testing.T, c *club) {
		c.start()
		guest := c.TV()
		equal(t, "looking at it", guest.Watch(c.now().GetHead().GetCode()), servertest.Accepted)
		c.resign(1)
		shownTo := func(viewer string) string {
			shown, err := c.service().ShownTo(t.Context(), c.id, viewer)
			equal(t, "reading", err, nil)
			return fmt.Sprint(shown.GetHead().Over(), shown.Standings[0].GetWins(), len(shown.Live), tournament.Ended(shown))
		}
		equal(t, "an entrant's", shownTo(c.tvs[1].Player()), "true 1 0 1")
		wait(delay - time.Second)
		equal(t, "an onlooker's", shownTo(tournament.Onlooker), "false 0 1 0")
		equal(t, "an early podium", guest.Screen().GetPodium() != nil, false)
		wait(4 * time.Second)
		equal(t, "an onlooker's after the delay", shownTo(tournament.Onlooker), "true 1 0 1")
		equal(t, "the podium", guest.Screen().GetPodium() != nil, true)
	})
}

func TestADeletedPlayerLeavesNoName(t *testing.T) {
	hold(t, knockout, 2, func(t *testing.T, c *club) {
		c.start()
		c.resign(1)
		who, profile := c.tvs[0].Player(), c.profile(0)
		equal(t, "cleaning up", c.Node.Players().CleanUpAfter(t.Context(), who, profile), nil)
		value, _ := c.Store.Get(t.Context(), "tournament/"+c.id)
		equal(t, "a trace", strings.Contains(string(value), who) || strings.Contains(string(value), profile.GetName()), false)
		equal(t, "the win", c.now().Standings[0].GetWins(), 1)
	})
}

func TestHostsAndPlansAreLimited(t *testing.T) {
	hold(t, knockout, 1, func(t *testing.T, c *club) {
		ctx, s, host := t.Context(), c.service(), c.tvs[0].Player()
		create := func(plan tournament.Plan) error {
			_, err := s.Create(ctx, plan)
			return err
		}
		equal(t, "starting alone", errors.Is(s.Start(ctx, c.id, tournament.Operator), rules.ErrTooFew), true)
		equal(t, "cancelling another's", errors.Is(s.Cancel(ctx, c.id, host), tournament.ErrNotHost), true)
		repeated := tournament.Plan{ID: lobby.NewID(), Format: stored.Knockout, Host: host}
		another := tournament.Plan{Format: stored.Knockout, Host: host}
		equal(t, "two, one of them twice", errors.Join(create(repeated), create(another), create(repeated)), nil)
		equal(t, "a third", errors.Is(create(another), tournament.ErrHostsEnough), true)
		wait(tournament.StartPatience + 2*time.Second)
		equal(t, "one that was never started", c.now().GetHead().GetState(), stored.TournamentCancelled)
		equal(t, "a third, later", create(another), nil)

		for _, plan := range []tournament.Plan{
			{}, {Format: stored.Arena}, {Format: stored.Arena, Duration: tournament.MaxDuration + 1}, {Format: stored.Knockout, Name: "a\nb"},
			{Format: stored.Knockout, ID: "x"}, {Format: stored.Knockout, StartsAt: time.Now().Add(tournament.MaxNotice + 1)},
		} {
			equal(t, "a bad plan", errors.Is(create(plan), tournament.ErrPlan), true)
		}
		equal(t, "a bad position", create(tournament.Plan{Format: stored.Knockout, Setup: &stored.Setup{Position: "x"}}) != nil, true)
	})
}

func TestJoiningOneTournamentLeavesAnother(t *testing.T) {
	hold(t, arena, 1, func(t *testing.T, c *club) {
		plan := knockout
		plan.Setup = &stored.Setup{TimeControl: &pb.TimeControl{InitialSeconds: 60}}
		other, err := c.service().Create(t.Context(), plan)
		equal(t, "creating", err, nil)
		equal(t, "joining", c.service().Join(t.Context(), other.GetHead().GetId(), c.tvs[0].Player()), nil)
		equal(t, "the first one's players", len(c.now().Standings), 0)
		equal(t, "the profile's", c.profile(0).GetTournament(), other.GetHead().GetId())
	})
}
