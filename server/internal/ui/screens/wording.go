package screens

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// A name can take 96 bytes, and a text holds it twice. Cut to these lengths, a
// screen full of names still fits in a frame, and Latin ones stay whole.
const (
	nameBytes        = 48
	pairedNameBytes  = 24 // in a list with two on each row
	plottedNameBytes = 36 // in a list beside a plot
)

var clip = text.Clip

// nameOf is a player's name in at most limit bytes, with a label if they are a program whose name does not say so.
func nameOf(player *stored.Occupant, limit int) string {
	name := clip(player.GetName(), limit)
	if !player.GetProgram() || strings.HasSuffix(strings.ToLower(name), " bot") {
		return name
	}
	label := func(name string) string { return say("seat.program", name).String() }
	return label(clip(name, limit-len(label(""))))
}

// who names a side as this device's viewers would.
func who(g *ui.Game, side pb.Side) text.Text {
	if g.Mode() == pb.Mode_MODE_HOT_SEAT && g.Scene.White.Owner() == g.Scene.Black.Owner() || g.Reviewing() {
		return text.Side(side)
	}
	if seat := g.Scene.Occupant(side); seat.GetProgram() {
		return say("seat.name", nameOf(seat, nameBytes))
	}
	return say("seat.name", clip(g.Scene.Player(side).GetName(), nameBytes))
}

// gameName takes a variant's name, or none for Dice Chess.
func gameName(variant string) text.Text {
	if variant == "" {
		return say("home.title")
	}
	return say("variant.name", variant)
}

func versus(white, black string) text.Text {
	return say("watch.game", clip(white, pairedNameBytes), clip(black, pairedNameBytes))
}

func ratingText(r *stored.Rating) string {
	value := strconv.Itoa(int(math.Round(r.GetValue())))
	if rating.Provisional(r) {
		value += "?"
	}
	return value
}

func signed(n int32) string { return fmt.Sprintf("%+d", n) }

// ago avoids dates, because the server does not know the device's time zone.
func ago(c *ui.Context, unixMs int64) text.Text {
	const day = 24 * time.Hour
	switch since := c.Now.Sub(time.UnixMilli(unixMs)); {
	case since < 2*time.Minute:
		return say("ago.now")
	case since < 2*time.Hour:
		return say("ago.minutes", int(since/time.Minute))
	case since < 2*day:
		return say("ago.hours", int(since/time.Hour))
	default:
		return say("ago.days", int(since/day))
	}
}
