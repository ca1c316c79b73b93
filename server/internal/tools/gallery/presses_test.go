package main

import (
	"slices"
	"testing"

	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// walkMenus presses OK on every row that Home leads to, the nearest first. It
// returns the fewest presses that open each screen, and that choose each label.
func walkMenus(start step) (toScreen, toChoose map[string]int) {
	toScreen, toChoose = map[string]int{}, map[string]int{}
	for paths := [][]step{{start}}; len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		viewpoint{player: ann}.open(path...).Update(now, func(c *ui.Context) {
			name := c.Stack.Top().Kind.Name
			if _, seen := toScreen[name]; seen {
				return
			}
			toScreen[name] = len(path) - 1
			for i, row := range rowsOf(c) {
				if _, seen := toChoose[row.Label.ID()]; !seen {
					toChoose[row.Label.ID()] = len(path)
				}
				paths = append(paths, append(slices.Clip(path), chooseRow(i)))
			}
		})
	}
	return toScreen, toChoose
}

// offTheMap names the screens that no row opens for the gallery's player, with what does.
var offTheMap = map[string]string{
	"await_link": "a typed code", "seats_taken": "a typed code", "confirm_link": "another device", "banned": "the operator",
	"proposal": "the queue", "invitations": "a second invitation", "carry": "a row that only accounts have", "bracket": "a row that only knockouts have",
	"variant_group": "a server with many games", "pick_game": "a server with many games",
}

func TestPressesFromHome(t *testing.T) {
	for name, player := range map[string]step{
		"with an invitation and a saved game": func(*ui.Context) {},
		"with nothing waiting":                func(c *ui.Context) { c.Profile.Invite, c.Profile.Game = nil, "" },
	} {
		toScreen, toChoose := walkMenus(player)
		for _, kind := range ui.Kinds() {
			presses, reached := toScreen[kind.Name]
			if presses > 4 || !reached && kind.Place&ui.InMenus != 0 && offTheMap[kind.Name] == "" {
				t.Errorf("%s: the screen %s is %d presses away (reached: %v)", name, kind.Name, presses, reached)
			}
		}
		for _, game := range []string{"quick.5+3", "bots.match", "bot.easy", "bot.master", "bot.expert", "home.hot_seat", "friend.create", "friend.join"} {
			if presses := toChoose[game]; presses < 1 || presses > 2 {
				t.Errorf("%s: %s takes %d presses", name, game, presses)
			}
		}
	}
}

func TestHomeAndItsMenusAreOnePageEach(t *testing.T) {
	for state := range 1 << 3 {
		for _, screen := range []ui.Screen{screens.Home{}, screens.Friend{}, screens.Explore{}, screens.More{}, screens.Settings{}, screens.Account{}} {
			viewpoint{player: ann}.open(func(c *ui.Context) {
				supplyFeeds(c)
				if state&1 != 0 {
					c.Profile.Invite = nil
				}
				if state&2 != 0 {
					c.Profile.Game = ""
				}
				if state&4 != 0 {
					c.Search = ui.Search{Control: "5+3"}
				}
				if rows := len(screen.Page(c).Rows); rows > ui.RowsPerPage {
					t.Errorf("%T has %d rows in the state %03b", screen, rows, state)
				}
			})
		}
	}
}
