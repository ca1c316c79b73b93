package main

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// addWatching shows a spectator a long delayed game, in the present and looking back,
// with its plot and with that held back.
func (g *gallery) addWatching() {
	for _, setup := range []*stored.Setup{{Position: opening}, {Position: opening, Rated: true}, {Variant: site.Variants[0]}} {
		setup.Mode, setup.TimeControl, setup.BroadcastDelaySeconds = pb.Mode_MODE_ONLINE, slowClock, 888
		scene := begin(online(setup)).table.Scene(now)
		if scene.Turn = 188; !setup.Competitive() {
			scene.Chances = nil
			for turn := range 188 {
				scene.Chances = append(scene.Chances, byte(30+turn/4+turn%23))
			}
		}
		at := viewpoint{player: eve, scene: scene}
		read := func(c *ui.Context) { c.Game.Past = []*stage.Turn{{Table: scene.Table, Spoken: scene.Spoken}} }
		g.views = append(g.views, draw(at.open()), draw(at.open(pressKey(pb.Button_BUTTON_LEFT), read)))
	}
}
