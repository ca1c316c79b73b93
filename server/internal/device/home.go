package device

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func (d *Device) home(*layer) page {
	p := page{
		title:  say("home.title", "Dice Chess"),
		body:   []*pb.Text{say("home.greeting", "Playing as %s", d.profile.GetName())},
		prompt: say("prompt.home", "Arrows: move · OK: choose"),
	}
	if invite := d.profile.GetInvite(); invite.GetExpiresUnixMs() > d.now.UnixMilli() {
		p.rows = append(p.rows, row{
			label:  say("home.invite", "Play %s", invite.GetFrom()),
			detail: say("home.invite.detail", "You are invited to a game"),
			choose: does(Join{Game: invite.GetGame()}),
		})
	}
	if game := d.profile.GetGame(); game != "" {
		p.rows = append(p.rows, entry("home.resume", "Resume game", "Carry on where you left off", does(Watch{Game: game})))
	}
	hotSeat := Create{Setup: &stored.Setup{Mode: pb.Mode_MODE_HOT_SEAT}}
	p.rows = append(p.rows,
		entry("home.quick", "Quick match", "A rated game against someone online", d.opens(quickScreen, "")),
		entry("home.friend", "Play a friend", "On another TV, with a six-digit code", d.opens(friendScreen, "")),
		entry("home.bot", "Play a bot", "From easy to expert", d.opens(botsScreen, "")),
		entry("home.hot_seat", "Two on one remote", "Pass the remote after each turn", does(hotSeat)),
		entry("home.watch", "Watch", "Live games, or a friend's by its code", d.opens(watchScreen, "")),
		entry("home.more", "Learn and more", "Tutorial, fairy chess, settings and your games", d.opens(moreScreen, "")),
	)
	return p
}

func (d *Device) more(*layer) page {
	return page{
		title: say("more.title", "Learn and more"),
		rows: []row{
			entry("more.tutorial", "Tutorial", "Learn the game in six short turns", does(startLesson(1))),
			entry("more.trainer", "Trainer", "Replay a game and guess its turns", d.opens(trainerScreen, "")),
			entry("more.variants", "Fairy chess", "Games without dice, and strange pieces", d.opens(variantsScreen, "")),
			entry("more.rules", "Rules", "All of Dice Chess on a few pages", d.opens(rulesScreen, "")),
			entry("more.settings", "Settings", "How the game plays on this device", d.opens(settingsScreen, "")),
			entry("more.name", "Your name", "What other players see", d.opens(nameScreen, "")),
			entry("more.history", "Your games", "Results and rating changes", d.opens(historyScreen, "")),
			entry("more.leaders", "Leaderboard", "The highest ratings on this server", d.opens(leadersScreen, "")),
			entry("more.forget", "Delete my data", "Name, rating, settings and history", d.opens(forgetScreen, "")),
		},
	}
}

// entry returns a row with a line of detail.
func entry(id, label, detail string, choose func() Effect) row {
	return row{label: say(id, label), detail: say(id+".detail", detail), choose: choose}
}
