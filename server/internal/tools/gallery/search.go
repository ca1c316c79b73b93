package main

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

const longCode = "988888888888"

func supplyCounts(c *ui.Context) {
	ui.Write(c, ui.Crowd{}, ui.Headcount{Players: 880_000, Games: 280_000})
	ui.Write(c, ui.Seekers{}, []*stored.SeekCount{
		{People: 88_888}, {Variant: "other", People: 88_888}, {Control: &pb.TimeControl{InitialSeconds: 600, IncrementSeconds: 10}, People: 88_888},
	})
}

// addSearch shows each way that a search for a quick match can stand, in the menus and over a game.
func (g *gallery) addSearch(games ...viewpoint) {
	add := func(at viewpoint, standing ui.Standing, screen ui.Screen) {
		g.views = append(g.views, draw(at.open(func(c *ui.Context) {
			c.Search = ui.Search{Control: "10+10", Since: now.Add(-time.Hour)}
			ui.Write(c, ui.Opponent{}, standing)
			if screen != nil {
				c.Open(screen)
			}
		})))
	}
	menus, later := viewpoint{player: ann}, now.Add(10*time.Minute)
	for _, standing := range []ui.Standing{{}, {First: true}, {HeldUntil: later}, {HeldUntil: later, Missed: true}} {
		add(menus, standing, screens.Seeking{})
	}
	proposal := ui.Proposal{
		ID: gameID(0), Opponent: occupant(bob), Control: &pb.TimeControl{InitialSeconds: 180, IncrementSeconds: 2}, Rated: true, Deadline: now.Add(15 * time.Second),
	}
	for _, at := range append(games, menus) {
		add(at, ui.Standing{}, nil)
		for _, proposal.Accepted = range []bool{false, true} {
			add(at, ui.Standing{Proposal: proposal}, screens.Proposal{})
		}
	}
	for _, at := range games {
		add(at, ui.Standing{}, screens.Menu{})
	}
}

// addLongCodes shows the codes of a busy server.
func (g *gallery) addLongCodes() {
	for _, screen := range []ui.Screen{screens.JoinCode{Typed: longCode[1:]}, screens.Upload{}, screens.AddFriend{}} {
		d := viewpoint{player: ann}.open(func(c *ui.Context) { c.Open(screen) })
		d.Update(now, func(c *ui.Context) {
			ui.Write(c, ui.UploadCode{}, longCode)
			ui.Write(c, ui.FriendCode{}, longCode)
		})
		g.views = append(g.views, draw(d))
	}
}
