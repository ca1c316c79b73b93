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
	create := Create{Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE}, Side: settings.GetPlayAs()}
	proto.Merge(create.Setup, settings.GetSetup())
	start := entry("new_game.start", "Create the game", "You will get a code and a link", nil)
	if opponent := d.finishedGame(l.subject).GetOpponent(); opponent != nil {
		create.Invite = opponent.GetDevice()
		start.label = say("new_game.start", "Invite %s", opponent.GetName())
		start.detail = say("new_game.invite.detail", "It appears on their home screen")
	}
	start.choose = does(create)
	return page{
		title: say("new_game.title", "New game"),
		rows: []row{
			start, d.clockOption(), d.playAsSetting(), d.doublingOption(),
			d.toggle("option.listed", "Public", "Anyone can find the game and watch",
				func(s *stored.Settings) *bool { return &s.Setup.Listed }),
			d.toggle("option.hide_cursor", "Hide cursors", "Nobody sees what you are about to play",
				func(s *stored.Settings) *bool { return &s.Setup.HideCursor }),
		},
	}
}

func (d *Device) bots(*layer) page {
	return page{
		title: say("bots.title", "Play a bot"),
		rows: []row{
			entry("bot.easy", "Easy", "Plays at random", does(d.botGame(bot.Easy))),
			entry("bot.medium", "Medium", "Takes whatever it can", does(d.botGame(bot.Medium))),
			entry("bot.hard", "Hard", "Guards its king and hunts yours", does(d.botGame(bot.Hard))),
			entry("bot.expert", "Expert", "Weighs every roll that you could make next", does(d.botGame(bot.Expert))),
			d.playAsSetting(), d.doublingOption(),
		},
	}
}

func (d *Device) botGame(level bot.Level) Create {
	settings := d.profile.GetSettings()
	return Create{
		Setup: &stored.Setup{Mode: pb.Mode_MODE_BOT, Doubling: settings.GetSetup().GetDoubling()},
		Side:  settings.GetPlayAs(),
		Bot:   level.String(),
	}
}
