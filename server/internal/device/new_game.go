package device

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func (d *Device) friend(*layer) page {
	p := page{
		title: say("friend.title", "Play a friend"),
		rows: []row{
			entry("friend.create", "Create a game", "Get a code to give to your friend", d.opens(newGameScreen, "")),
			entry("friend.join", "Enter a code", "Join the game that your friend created", d.opens(joinScreen, "")),
		},
	}
	if len(d.recentGames()) > 0 {
		p.rows = append(p.rows, entry("friend.recent", "Recent opponents", "Invite one without a code", d.opens(recentScreen, "")))
	}
	return p
}

// recentGames returns the latest online game against each opponent.
func (d *Device) recentGames() (games []*stored.Finished) {
	for _, game := range d.profile.GetHistory() {
		met := func(g *stored.Finished) bool { return g.GetOpponent().GetDevice() == game.GetOpponent().GetDevice() }
		if game.GetMode() == pb.Mode_MODE_ONLINE && !slices.ContainsFunc(games, met) {
			games = append(games, game)
		}
	}
	return games
}

func (d *Device) recent(*layer) page {
	p := page{title: say("recent.title", "Recent opponents")}
	for _, game := range d.recentGames() {
		p.rows = append(p.rows, row{
			key:    game.GetGame(),
			label:  say("recent.opponent", "%s", clip(game.GetOpponent().GetName(), nameBytes)),
			value:  d.ago(game),
			choose: d.opens(newGameScreen, game.GetGame()),
		})
	}
	return p
}

// newGame's subject, if any, is an earlier game whose opponent is to be invited.
func (d *Device) newGame(l *layer) page {
	settings := d.profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_ONLINE}
	proto.Merge(setup, settings.GetSetup())
	create := Create{Setup: withVariant(setup, d.chosenVariant()), Side: settings.GetPlayAs()}
	start := entry("new_game.start", "Create the game", "You will get a code and a link", nil)
	if opponent := d.finishedGame(l.subject).GetOpponent(); opponent != nil {
		create.Invite = opponent.GetDevice()
		start.label = say("new_game.start", "Invite %s", opponent.GetName())
		start.detail = say("new_game.invite.detail", "It appears on their home screen")
	}
	start.choose = does(create)
	return page{
		title: say("new_game.title", "New game"),
		rows: slices.Concat([]row{start, d.clockOption(), d.playAsSetting()}, d.diceOptions(), []row{
			d.toggle("option.listed", "Public", "Anyone can find the game and watch",
				func(s *stored.Settings) *bool { return &s.Setup.Listed }),
			d.toggle("option.hide_cursor", "Hide cursors", "Nobody sees what you are about to play",
				func(s *stored.Settings) *bool { return &s.Setup.HideCursor }),
		}),
	}
}

// botCards say how each level plays Dice Chess, and a variant.
var botCards = map[bot.Level][3]string{
	bot.Easy:   {"Easy", "Plays at random", "Looks no further than its own move"},
	bot.Medium: {"Medium", "Takes whatever it can", "Sees your reply"},
	bot.Hard:   {"Hard", "Guards its king and hunts yours", "Looks three moves ahead"},
	bot.Expert: {"Expert", "Weighs every roll that you could make next", "Looks as far as its time allows"},
}

func (d *Device) bots(*layer) page {
	p := page{title: say("bots.title", "Play a bot")}
	for _, level := range bot.Levels() {
		id, card := "bot."+level.String(), botCards[level]
		r := entry(id, card[0], card[1], does(d.botGame(level)))
		if d.chosenVariant() != nil {
			r.detail = say(id+".variant_detail", card[2])
		}
		p.rows = append(p.rows, r)
	}
	p.rows = slices.Concat(p.rows, []row{d.playAsSetting()}, d.diceOptions())
	return p
}

func (d *Device) botGame(level bot.Level) Create {
	settings := d.profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, Doubling: settings.GetSetup().GetDoubling()}
	return Create{Setup: withVariant(setup, d.chosenVariant()), Side: settings.GetPlayAs(), Bot: level.String()}
}

// diceOptions are those that a variant lacks.
func (d *Device) diceOptions() []row {
	if d.chosenVariant() != nil {
		return nil
	}
	return []row{d.doublingOption()}
}

func withVariant(setup *stored.Setup, variant *stored.Variant) *stored.Setup {
	setup.Variant, setup.Doubling = variant, setup.GetDoubling() && variant == nil
	return setup
}
