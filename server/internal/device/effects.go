package device

import (
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Effect is work that an input needs done: a *stage.Command for the game that
// is showing, or one of the types below. Its outcome goes to Done.
type Effect any

type (
	// Create starts a game and enters it.
	Create struct {
		Setup  *stored.Setup
		Side   pb.Side // unspecified draws lots
		Bot    string
		Invite string // a device to offer the other seat to
	}
	// Join takes a seat in the game with a code, or else with an id.
	Join struct{ Code, Game string }
	// Watch enters the game with that code or id.
	Watch struct{ Game string }
	// Review opens a finished or imported game in the trainer.
	Review struct {
		Game    string
		Subject pb.Side // unspecified is the higher rated
	}
	// DeleteImport deletes one of the device's imported games.
	DeleteImport struct{ ID string }
	// Save changes the profile. Change may run more than once.
	Save struct{ Change func(*stored.Profile) }
	// Forget deletes the profile.
	Forget struct{}
)

// Done takes the outcome of the last effect.
func (d *Device) Done(effect Effect, err error, now time.Time) {
	d.now = now
	onSuccess := d.onSuccess
	d.onSuccess = nil
	if err == nil {
		if onSuccess != nil {
			onSuccess()
		}
		return
	}
	refusal, _ := phrase.RefusalOf(err)
	if refusal.GetReason() == pb.Reason_REASON_PAUSED {
		d.source.takeBackKey()
	} else if top := d.top(); top.name == joinScreen || top.name == watchCodeScreen {
		top.subject = ""
	}
	if command, ok := effect.(*stage.Command); ok && (command.Verb <= stage.Menu || command.Verb == stage.Step) && refusal.GetReason() != pb.Reason_REASON_ROOM_FULL {
		return // the board already shows why
	}
	if join, ok := effect.(Join); ok && join.Code != "" && errors.Is(err, stage.ErrSeatsTaken) && d.game == "" {
		d.closeTo(homeScreen)
		d.open(seatsTakenScreen, join.Code)
		return
	}
	if refusal.GetReason() == pb.Reason_REASON_BAD_POSITION { // the answer has the details, which can be long
		d.Notify(say("notice.bad_position", "That position cannot be played."))
		return
	}
	d.Notify(refusal.GetText())
}

// Wants is what a device's screens need from the rest of the server.
type Wants struct {
	Game     string // the room to be linked to
	Presence stage.Presence
	Rematch  bool            // go on to the game's rematch
	Seek     *pb.TimeControl // look for an opponent
	Live     bool            // keep SetLive up to date
	Channel  bool            // keep showing the best live game
	Leaders  bool
	Pairing  bool // keep SetPairing up to date
	Upload   bool // and SetUploadCode
}

// Wants returns what the screens need now.
func (d *Device) Wants() Wants {
	top := d.top()
	settings := d.profile.GetSettings()
	wants := Wants{
		Game: d.game,
		Presence: stage.Presence{
			Attentive: top.name == boardScreen && !d.Own().remote.Blurred(),
			AutoPlay:  settings.GetAutoPlay(),
			AutoRoll:  settings.GetAutoRoll(),
			TurnBoard: settings.GetTurnBoard(),
		},
		Live:    top.name == watchScreen,
		Channel: d.has(channelScreen),
		Leaders: top.name == leadersScreen,
		Pairing: top.name == phoneScreen,
		Upload:  top.name == uploadScreen,
	}
	wants.Rematch = d.scene != nil && d.scene.Rematch && !wants.Channel
	if top.name == seekingScreen {
		wants.Seek = quickControl(top.subject)
	}
	return wants
}

// order returns a command for the table as an effect.
func (d *Device) order(command stage.Command) Effect {
	d.command = command
	return &d.command
}
