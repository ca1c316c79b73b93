package screens

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Wall]("wall", ui.InMenus|ui.UnderWatched, "Up to nine live boards, as a grid of rows.")
}

const (
	friendsWall = "friends"
	wallColumns = 3
	// wallNameBytes is shared by all the names on a wall, so that nine boards of Dice Chess fit in a frame.
	wallNameBytes   = 288
	wallLeaderBytes = 18
)

// Wall shows live games side by side.
type Wall struct {
	Of string // friendsWall, a tournament's id, or empty for the best public games
}

func (w Wall) feed() ui.WallGames {
	if w.Of == friendsWall {
		return ui.WallGames{Friends: true}
	}
	return ui.WallGames{Tournament: w.Of}
}

// Feed implements ui.Fed. It runs on under a game, as it holds the boards' places.
func (w Wall) Feed(*ui.Context) ui.Feed { return w.feed() }

// Page implements ui.Screen. A row's key is its place, so the focus stays where it is when a game is replaced.
func (w Wall) Page(c *ui.Context) ui.Page {
	wall := ui.Read(c, w.feed())
	p, none := ui.Page{Title: say("wall.title")}, say("wall.none")
	switch {
	case w.Of == friendsWall:
		p.Title, none = say("wall.title#friends"), say("wall.none#friends")
	case wall.Tournament != "":
		p.Title, none = say("wall.title#named", clip(wall.Tournament, nameBytes)), say("wall.none#tournament")
	case w.Of != "":
		p.Title, none = say("wall.title#tournament"), say("wall.none#tournament")
	}
	for _, leader := range wall.Leaders {
		p.Say(say("wall.leader", leader.Place, clip(leader.Name, wallLeaderBytes), leader.Score))
	}
	places := linesInUse(wall.Places[:])
	if len(places) == 0 {
		p.Say(none)
		return p
	}
	p.Columns = wallColumns
	limit := nameLimit(places, wallNameBytes-len(wall.Leaders)*wallLeaderBytes)
	for i, game := range places {
		row := ui.Item("wall.vacant", nil)
		if game.ID != "" {
			row = ui.Row{
				Label: say("watch.game", clip(game.White.GetName(), limit), clip(game.Black.GetName(), limit)),
				Value: scoreline(game.Result), Board: game.Board, Choose: ui.Do(ui.Watch{Game: game.ID}),
			}
		}
		row.Key = strconv.Itoa(i)
		p.Add(row)
	}
	return p
}

// linesInUse drops the lines of the grid that come after the last game.
func linesInUse(places []stage.Glance) []stage.Glance {
	used := len(places)
	for used > 0 && places[used-1].ID == "" {
		used--
	}
	return places[:(used+wallColumns-1)/wallColumns*wallColumns]
}

// nameLimit returns the most bytes that each name can keep, if all are to share a budget.
func nameLimit(places []stage.Glance, budget int) int {
	for limit := pairedNameBytes; ; limit-- {
		total := 0
		for _, game := range places {
			total += min(len(game.White.GetName()), limit) + min(len(game.Black.GetName()), limit)
		}
		if total <= budget {
			return limit
		}
	}
}

func scoreline(result *pb.Result) text.Text {
	switch {
	case result == nil:
		return text.Text{}
	case result.GetEnding() == pb.Ending_ENDING_ABORTED:
		return say("wall.end#aborted")
	case result.GetWinner() == games.White:
		return say("wall.end#white")
	case result.GetWinner() == games.Black:
		return say("wall.end#black")
	default:
		return say("wall.end#draw")
	}
}

// overWall reports whether the game that is showing was opened from a wall.
func overWall(c *ui.Context) bool {
	_, depth := ui.Find[Wall](c.Stack)
	return depth >= 0 && c.Stack.Depth(ui.AtTable) == depth+1 && !c.Game.Seated()
}

// stopWatching leaves a game for the screen from which it, or the following that brought it on, was opened.
func stopWatching(c *ui.Context) ui.Effect {
	_, depth := ui.Find[Following](c.Stack)
	if depth < 0 {
		depth = c.Stack.Depth(ui.AtTable)
	}
	c.Keep(depth)
	return nil
}
