package node_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// hostOnTV creates a tournament by keys, after stepping some options, and returns its code.
func hostOnTV(host *tv, options ...string) string {
	host.Choose("home.explore", "home.tournaments", "tournaments.host")
	host.Choose(append(options, "host.create")...)
	host.Expect("tournament", "Waiting for the host", "Nobody has joined")
	return host.Screen().GetInvitation().GetCode()
}

func scheduled(t *testing.T, s *server, plan tournament.Plan) *stored.TournamentHead {
	t.Helper()
	created, err := s.Node.Tournaments().Create(t.Context(), plan)
	equal(t, "scheduling", err, nil)
	return created.GetHead()
}

func arenaNow(t *testing.T, s *server) *stored.TournamentHead {
	t.Helper()
	return scheduled(t, s, tournament.Plan{Format: stored.Arena, StartsAt: time.Now(), Duration: 10 * time.Minute})
}

func enterAll(t *testing.T, code string, players ...*tv) {
	t.Helper()
	for _, player := range players {
		equal(t, "entering", player.Join(code), accepted)
	}
}

// soon waits, with no key pressed, until a condition holds.
func soon(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); wait(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

func shown(t *testing.T, screen string, viewers ...*tv) {
	t.Helper()
	for _, viewer := range viewers {
		soon(t, screen, func() bool { return viewer.Screen().GetName() == screen })
	}
}

// beat has the winner and the loser of a game roll, so that it counts, and the loser resign.
func beat(winner, loser *tv) {
	if winner.View().GetSeats()[0] == whiteSide {
		playQuietly(winner, loser)
	} else {
		playQuietly(loser, winner)
	}
	resign(loser)
}

func TestAnArenaIsHostedAndPlayedByKeysThroughAKill(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		host, ann, bob := a.TV(), b.TV(), c.TV()
		code := hostOnTV(host)
		ann.Choose("home.explore", "home.tournaments", "tournaments.code")
		equal(t, "typing the code", ann.Type(code), accepted)
		ann.Expect("tournament", "You are in", "30-minute arena")
		equal(t, "a guest can start it", ann.Shows("tournament.start"), false)
		enterAll(t, code, bob)
		bob.Press(back)
		bob.Choose("home.watch", "watch.tv") // he watches while he waits
		soon(t, "the names", func() bool { return host.Shows("2 players") })
		host.Choose("tournament.start")
		shown(t, "standings", host)
		shown(t, "board", ann, bob)

		first := ann.Table().GetGame()
		beat(ann, bob)
		ann.Expect("result", "tournament.back")
		bob.Expect("result", "tournament.back")
		equal(t, "a rematch is offered", ann.Shows("result.rematch"), false)
		result := ann.Screen().GetId()
		a.Crash()
		soon(t, "the next game", func() bool {
			for _, player := range []*tv{ann, bob} {
				if !player.Connected() {
					player.Resume()
				}
			}
			return ann.Table().GetGame() != first && ann.Table().GetGame() == bob.Table().GetGame() && ann.Table() != nil
		})
		late := key(ok, pb.KeyPhase_KEY_PHASE_PRESS)
		late.Screen = result
		equal(t, "an OK for the result", ann.Send(late), stale)

		bob.Press(back)
		bob.Choose("tournament.pause", "menu.resume")
		beat(ann, bob)
		shown(t, "standings", ann, bob)
		ann.Expect("standings", "Your place: 1 of 2, with 4 points", "Time left", "tournament.you")
		equal(t, "an OK as the standings open", bob.Try(ok), stale)
		bob.Expect("standings", "You have paused")

		host.ResumeOn(b)
		host.Expect("standings", "Paused")
		wait(30 * time.Minute)
		for _, viewer := range []*tv{host, ann, bob} {
			viewer.Expect("tournament", "tournament.medal")
			equal(t, "the podium's steps", len(viewer.Screen().GetPodium()), 2)
		}
		host.Choose("tournament.games")
		host.Expect("tournament_games", "2 games have ended")
		host.Press(ok)
		equal(t, "the opened game", host.Table().GetGame(), first)
		host.Press(back)
		host.Expect("tournament", "tournament.medal")
		ann.Choose("result.home", "home.explore", "home.tournaments")
		ann.Expect("tournaments", "Finished")
	})
}

func TestAnEntrantPausesRejoinsAndLeaves(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob, arena := s.TV(), s.TV(), arenaNow(t, s)
		enterAll(t, arena.GetCode(), ann)
		ann.Choose("tournament.pause")
		enterAll(t, arena.GetCode(), bob)
		wait(10 * time.Second)
		ann.Expect("tournament", "You have paused")
		bob.Choose("tournament.leave")
		ann.Choose("tournament.rejoin")
		wait(10 * time.Second)
		bob.Expect("tournament", "You have left")
		bob.Choose("tournament.enter")
		shown(t, "board", ann, bob)

		game := ann.Table().GetGame()
		ann.SwitchOff()
		equal(t, "the game after a restart", switchOn(s, ann).Table().GetGame(), game)
	})
}

func TestAnEntrantIsNotTakenFromAnotherOnlineGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob, friend := s.TV(), s.TV(), s.TV()
		cup := scheduled(t, s, tournament.Plan{Format: stored.Knockout})
		enterAll(t, cup.GetCode(), ann, bob)
		equal(t, "creating", ann.Create(&pb.Create{Mode: online}), accepted)
		equal(t, "joining", friend.Join(ann.Table().GetCode()), accepted)
		equal(t, "starting", s.Node.Tournaments().Start(t.Context(), cup.GetId(), tournament.Operator), nil)
		shown(t, "board", bob)
		wait(5 * time.Second)
		equal(t, "her game", ann.Table().GetGame(), friend.Table().GetGame())
		ann.Expect("board", "notice.tournament_game")
		resign(friend)
		soon(t, "her tournament game", func() bool { return ann.Table().GetGame() == bob.Table().GetGame() })
	})
}

func TestAKnockoutShowsItsBracketAndAsksBeforeLeaving(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host := s.TV()
		code := hostOnTV(host, "host.format")
		host.Choose("tournament.enter")
		host.Focus("tournament.start")
		equal(t, "starting alone", host.Try(ok) == accepted, false)
		players := []*tv{host, s.TV(), s.TV()}
		enterAll(t, code, players[1:]...)
		host.Choose("tournament.start")
		wait(10 * time.Second)
		var playing []*tv
		var resting *tv
		for _, player := range players {
			if player.Table() != nil {
				playing = append(playing, player)
			} else {
				resting = player
			}
		}
		resting.Expect("bracket", "has a bye", "Final")
		equal(t, "the tree's slots", len(resting.Screen().GetBracket().GetSlots()), 7)
		resting.Press(back)
		resting.Choose("tournament.leave")
		resting.Expect("confirm", "Leave the knockout?")
		resting.Choose("confirm.no")

		winner, loser := playing[0], playing[1]
		beat(winner, loser)
		shown(t, "bracket", loser)
		loser.Expect("bracket", "You are out", "bracket.beat")
		shown(t, "board", resting, winner)
		beat(winner, resting)
		shown(t, "tournament", players...)
		winner.Expect("tournament", "Your place: 1 of 3")
		equal(t, "the podium's steps", len(loser.Screen().GetPodium()), 3)
	})
}

func TestAHostCancelsAfterAQuestion(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host, guest := s.TV(), s.TV()
		code := hostOnTV(host)
		enterAll(t, code, guest)
		guest.Press(back)
		host.Choose("tournament.cancel", "confirm.no")
		host.Expect("tournament", "Waiting for the host")
		host.Choose("tournament.cancel", "confirm.yes")
		host.Expect("tournament", "Cancelled")
		soon(t, "the news", func() bool { return guest.Shows("notice.tournament_cancelled") })
		equal(t, "the old code", s.TV().Join(code), noGame)
	})
}

func TestHomeNamesTheNextPublicTournament(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		scheduled(t, s, tournament.Plan{Name: "Secret", Format: stored.Knockout, StartsAt: time.Now().Add(time.Minute)})
		scheduled(t, s, tournament.Plan{Name: "Friday Cup", Format: stored.Knockout, StartsAt: time.Now().Add(time.Hour), Public: true})
		viewer := s.TV()
		viewer.Expect("home", "Friday Cup · Starts in 60 minutes")
		wait(10 * time.Minute)
		viewer.Expect("home", "Starts in 50 minutes")
		viewer.Choose("home.explore", "home.tournaments")
		equal(t, "a private one is listed", viewer.Shows("Secret"), false)
		viewer.Press(ok)
		viewer.Choose("tournament.enter")
		viewer.Expect("tournament", "Friday Cup", "You are in", "Starts in 50:00")
	})
}

// The harness fails a test for any frame of 2 KB.
func TestLongStandingsAndAFullBracketFitInAFrame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		announce(t, s, longestAnnouncement, 0)
		const entrants = 32
		var players []*tv
		for range entrants {
			players = append(players, wordy(t, s))
		}
		for _, format := range []stored.TournamentFormat{stored.Arena, stored.Knockout} {
			host := wordy(t, s)
			head := scheduled(t, s, tournament.Plan{Name: strings.Repeat("𠮷", tournament.MaxNameLength), Format: format, Duration: time.Minute, Host: host.Player(), Public: true})
			enterAll(t, head.GetCode(), players...)
			reader := players[entrants-1]
			reader.Choose("tournament.standings")
			page := reader.Screen().GetPage()
			equal(t, "the page with the reader's place", fmt.Sprint(page.GetNumber(), "/", page.GetCount()), "5/5")
			reader.Press(right)
			equal(t, "the page after the last", reader.Screen().GetPage().GetNumber(), 1)

			equal(t, "watching by the code", host.Watch(head.GetCode()), accepted)
			host.Choose("tournament.start")
			shown(t, "board", players...)
			host.Press(right, down, left)
			for _, player := range players {
				if player.Table().GetResult() == nil {
					resign(player)
				}
			}
			wait(time.Second)
			host.Press(right, down, left, back)
			host.Choose("tournament.games")
			host.Press(right, back)
			wait(time.Hour)
			host.Expect("tournament", "tournament.medal")
		}
	})
}

func TestATournamentGameSetsASavedGameAside(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob := s.TV(), s.TV()
		equal(t, "a bot game", ann.Create(&pb.Create{Mode: pb.Mode_MODE_BOT, Side: whiteSide}), accepted)
		saved := ann.Table().GetGame()
		enterAll(t, scheduled(t, s, tournament.Plan{Format: stored.Knockout, StartsAt: time.Now().Add(5 * time.Second)}).GetCode(), ann, bob)
		soon(t, "the final", func() bool { return bob.Table() != nil && ann.Table().GetGame() == bob.Table().GetGame() })
		wait(okGuard)
		beat(ann, bob)
		wait(10 * time.Second)
		ann = switchOn(s, ann)
		ann.Choose("home.resume")
		equal(t, "the game under Resume", ann.Table().GetGame(), saved)
		equal(t, "its result", ann.Table().GetResult() == nil, true)
	})
}
