package main

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// wallOf returns a wall of some games. The second has ended.
func wallOf(count int) (wall ui.Wall) {
	board := onTurn().scene.Glance().Board
	for i := range count {
		wall.Places[i] = stage.Glance{Summary: stage.Summary{Draft: online(ratedSetup("")), ID: gameID(i)}, Board: board}
	}
	wall.Places[1].Result = &pb.Result{Ending: pb.Ending_ENDING_ABORTED}
	return wall
}

var fullWall, sparseWall = wallOf(ui.WallPlaces), wallOf(2)

func supplyWalls(c *ui.Context) {
	ui.Write(c, ui.WallGames{}, fullWall)
	ui.Write(c, ui.WallGames{Friends: true}, sparseWall)
	tournament := wallOf(6)
	tournament.Tournament, tournament.Leaders = prose(60), slices.Repeat([]ui.Leader{{Name: widestName, Place: 8, Score: 188}}, 6)
	ui.Write(c, ui.WallGames{Tournament: gameID(0)}, tournament)
	ui.Write(c, ui.Followed{Player: c.Stack.Top().Subject}, ui.Followee{Name: widestName})
}

func (g *gallery) addTournamentWall() {
	g.add(draw(viewpoint{player: ann}.open(func(c *ui.Context) { c.Open(screens.Wall{Of: gameID(0)}) })))
}
