package screens

import (
	"slices"
	"strconv"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[HostTournament]("host_tournament", ui.InMenus, "The options of a new tournament.")
}

// HostTournament creates a tournament with no typing.
type HostTournament struct {
	Picks string // for each option, the index of its choice, with commas between
}

// The options, by their places in Picks.
const (
	formatPick = iota
	lengthPick
	clockPick
	gamePick
	delayPick
	publicPick
	pickCount
)

// The first of each is the default.
var (
	arenaMinutes = []int{30, 45, 60, 90, 120, 10, 20}
	delaySeconds = []int{0, 15, 30, 60, 120, 300}
)

// Page implements ui.Screen.
func (h HostTournament) Page(c *ui.Context) ui.Page {
	var (
		format, formatRow  = pick(h, formatPick, "host.format", []stored.TournamentFormat{stored.Arena, stored.Knockout}, formatName)
		minutes, lengthRow = pick(h, lengthPick, "host.length", arenaMinutes, func(n int) text.Text { return say("host.minutes", n) })
		control, clockRow  = pick(h, clockPick, "host.clock", tournamentControls(), controlText)
		variant, gameRow   = pick(h, gamePick, "host.game", append([]*stored.Variant{nil}, c.Site.Variants...), shortGameName)
		delay, delayRow    = pick(h, delayPick, "host.delay", delaySeconds, delayChoice)
		public, publicRow  = pick(h, publicPick, "host.public", []bool{false, true}, onOrOff)
	)
	gameRow.Choose = pickFromList(c)
	setup := &stored.Setup{Mode: pb.Mode_MODE_ONLINE, TimeControl: control, Variant: variant, BroadcastDelaySeconds: uint32(delay), Listed: public}
	create := ui.HostTournament{Format: format, Setup: setup}
	p, lengthRows := ui.Page{Title: say("host.title")}, []ui.Row{lengthRow}
	if format == stored.Knockout {
		p.Say(say("host.about#knockout"))
		lengthRows = nil
	} else {
		p.Say(say("host.about#arena"))
		create.Length = time.Duration(minutes) * time.Minute
	}
	p.Add(ui.Entry("host.create", ui.Do(create)), formatRow)
	p.Add(lengthRows...)
	p.Add(clockRow, gameRow, delayRow, publicRow)
	return p
}

// pick returns an option's present choice, and the row that steps through them.
func pick[T any](h HostTournament, option int, key string, choices []T, name func(T) text.Text) (T, ui.Row) {
	at, _ := strconv.Atoi(h.picks()[option])
	if at < 0 || at >= len(choices) {
		at = 0
	}
	row := ui.Entry(key, nil)
	row.Value = name(choices[at])
	row.Step = func(by int) ui.Action { return ui.Become(h.with(option, ui.Move(at, by, len(choices), false))) }
	return choices[at], row
}

func (h HostTournament) picks() []string {
	picks := make([]string, pickCount)
	copy(picks, strings.Split(h.Picks, ","))
	return picks
}

func (h HostTournament) with(option, choice int) HostTournament {
	picks := h.picks()
	picks[option] = strconv.Itoa(choice)
	return HostTournament{strings.Join(picks, ",")}
}

func (h HostTournament) withGame(c *ui.Context, id string) ui.Screen {
	return h.with(gamePick, 1+slices.Index(c.Site.Variants, c.Site.Variants.Find(id)))
}

// tournamentControls start at the usual one. There is always a clock, or one player could hold up the rest.
func tournamentControls() []*pb.TimeControl {
	at := slices.Index(timeControls, usualControl)
	return slices.Concat(timeControls[at:], timeControls[:at])
}

func shortGameName(variant *stored.Variant) text.Text {
	return gameName(clip(variant.GetName(), pairedNameBytes))
}

func delayChoice(seconds int) text.Text {
	if seconds == 0 {
		return say("value.off")
	}
	return say("host.seconds", seconds)
}

func onOrOff(on bool) text.Text {
	if on {
		return say("value.on")
	}
	return say("value.off")
}
