package device

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// builder returns the function that builds a screen, or nil for the board and for an unknown name.
func (d *Device) builder(name string) func(*layer) page {
	if build := d.dialogBuilder(name); build != nil {
		return build
	}
	switch name {
	case homeScreen:
		return d.home
	case quickScreen:
		return d.quick
	case seekingScreen:
		return d.seeking
	case friendScreen:
		return d.friend
	case recentScreen:
		return d.recent
	case newGameScreen:
		return d.newGame
	case joinScreen, watchCodeScreen:
		return d.keypad
	case seatsTakenScreen:
		return d.seatsTaken
	case botsScreen:
		return d.bots
	case variantsScreen:
		return d.variantList
	case variantScreen:
		return d.variant
	case piecesScreen:
		return d.pieces
	case watchScreen:
		return d.watch
	case channelScreen:
		return d.channel
	case moreScreen:
		return d.more
	case settingsScreen:
		return d.settings
	case looksScreen:
		return d.looks
	case phoneScreen:
		return d.phone
	case nameScreen:
		return d.name
	case historyScreen:
		return d.history
	case finishedScreen:
		return d.finished
	case leadersScreen:
		return d.leaderboard
	case rulesScreen:
		return d.rules
	case trainerScreen:
		return d.trainer
	case uploadScreen:
		return d.upload
	case importScreen:
		return d.imported
	case forgetScreen:
		return d.confirmForget
	default:
		return nil
	}
}

// dialogBuilder is builder for the screens that need a table under them.
func (d *Device) dialogBuilder(name string) func(*layer) page {
	switch name {
	case menuScreen:
		return d.menu
	case resignScreen:
		return d.confirmResign
	case shareScreen:
		return d.share
	case offerScreen:
		return d.offer
	case resultScreen:
		return d.result
	default:
		return d.reviewBuilder(name)
	}
}

// reviewBuilder is builder for the screens that need a review under them.
func (d *Device) reviewBuilder(name string) func(*layer) page {
	switch name {
	case turnsScreen:
		return d.turnList
	case worstScreen:
		return d.worstTurns
	case summaryScreen:
		return d.summary
	default:
		return nil
	}
}

// Canvas is the memory of a view, which is reused because every action draws one for each viewer.
type Canvas struct {
	view     pb.View
	screen   pb.Screen
	focus    pb.Focus
	revision pb.Revision
}

// View returns all that the device should draw, on a canvas. The table is left
// for the caller to add from the scene, which is nil outside a game.
func (d *Device) View(c *Canvas, now time.Time) (*pb.View, *stage.Scene) {
	d.now = now
	top := d.top()
	*c = Canvas{
		view:   pb.View{Screen: &c.screen, Focus: &c.focus, Style: d.profile.GetSettings().GetStyle()},
		screen: pb.Screen{Id: d.screenID(len(d.stack) - 1), Name: top.name, Layout: pb.Layout_LAYOUT_PAGE, BackExits: len(d.stack) == 1},
	}
	view := &c.view
	if top.name == boardScreen {
		d.drawBoard(view.Screen)
	} else {
		d.page().draw(view.Screen)
	}
	if d.scene != nil {
		c.focus.Revision = &c.revision
		d.drawTable(view)
	}
	if d.notice != nil {
		view.Screen.Notice = d.notice
	}
	view.Bookmark = d.Bookmark()
	return view, d.scene
}
