package main

import (
	"fmt"
	"slices"

	"github.com/rollroom/rollroom/internal/fairy"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// wordyGame has the largest board, long names, and rules that take many words.
const wordyGame = `name = Wide Woods Of Many Moons
size = 12x12
start = k10w/12/pppppppppppp/12/12/12/12/12/12/PPPPPPPPPPPP/12/K10W
goal = e6-h7 a6 l7 / e6-h7
goal_piece = P
goal_count = 2
goal_blocked = yes
goal_reply = yes
checks = 12
must_capture = yes
bare_royal = loss
extinction = P W
extinction_count = 0
wins_draws = black
[K]
name = King
moves = K
[W]
name = Woolly Mammoth Of Moscow
moves = mRcpRimDcF
[P]
name = Pawn
moves = fK
promotes = W
`

// addManyGames shows the screens of a server with enough games for groups, and such a game's rules.
func (g *gallery) addManyGames() {
	shipped := site.Variants
	defer func() { site.Variants = shipped }()
	site.Variants = slices.Clone(shipped)
	for i := range 100 {
		group := fairy.Groups()[i%len(fairy.Groups())]
		site.Variants = append(site.Variants, &stored.Variant{Id: fmt.Sprint("wordy", i), Name: "Wide Woods Of Many Moons", Definition: "group = " + group + "\n" + wordyGame})
	}
	g.walk(viewpoint{player: ann}, func(c *ui.Context) { c.Open(screens.Variants{}) })
	g.walk(viewpoint{player: ann}, func(c *ui.Context) { c.Open(screens.Quick{}); c.Open(screens.PickGame{}) })
	at := begin(online(&stored.Setup{Mode: pb.Mode_MODE_ONLINE, Variant: site.Variants.Find("wordy0"), TimeControl: slowClock})).seen[0]
	g.views = append(g.views, draw(at.open()))
	for page := range 10 {
		g.add(draw(at.open(func(c *ui.Context) { c.Open(screens.VariantRules{At: page}) })))
		g.add(draw(viewpoint{player: ann}.open(func(c *ui.Context) { c.Open(screens.Variant{ID: "wordy0"}); c.Open(screens.VariantRules{At: page}) })))
	}
}
