package simulation

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func (c *client) screen() string { return c.view.GetScreen().GetName() }

func (c *client) rowOf(id string) int {
	return slices.IndexFunc(c.view.GetScreen().GetRows(), func(r *pb.Row) bool { return r.GetLabel().GetId() == id })
}

func (c *client) offers(id string) bool { return c.rowOf(id) >= 0 }

// choose presses one key towards choosing a row, and reports whether that was an OK that was accepted.
func (c *client) choose(id string) bool { return c.chooseRow(c.rowOf(id)) }

func (c *client) chooseRow(row int) bool {
	switch at := int(c.view.GetScreen().GetFocusedRow()); {
	case row == at:
		return c.press(servertest.OK)
	case row >= 0 && row < at:
		c.press(servertest.Up)
	default:
		c.press(servertest.Down)
	}
	return false
}

// route names the row to choose on each screen.
type route map[string]string

var (
	toSeeking = route{"home": "home.quick", "quick": "quick.5+3", "confirm": "confirm.yes"}
	toGiveUp  = route{"home": "seeking.return", "seeking": "seeking.cancel"}
	toResign  = route{"menu": "menu.resign", "confirm_resign": "confirm.yes"}
	toPairing = route{"home": "home.more", "more": "more.settings", "menu": "menu.settings", "settings": "setting.phone"}
)

// follow presses one key along a route. Off the route, that is Back.
func (c *client) follow(r route) {
	if row, ok := r[c.screen()]; ok {
		c.choose(row)
	} else {
		c.press(servertest.Back)
	}
}

// resign ends any game that the client plays.
func (c *client) resign(p *party) {
	for c.stays(p) && c.playing() {
		c.follow(toResign)
	}
}
