package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Confirm]("confirm", ui.InMenus|overGame, "Asks before a row destroys something that the player made.")
}

// Confirm stands over the row that led to it, and chooses that row again if the answer is yes.
type Confirm struct{ Question string }

// The questions. Each has a title, a body and two answers in the catalogue.
const (
	endSavedGame = "saved_game"
	deleteImport = "import"
	unpairPhones = "phones"
	replaceName  = "name"
	wipeScore    = "score"
	removeFriend = "friend"
	blockPlayer  = "block"
	carryGames   = "carry"

	removeDevice    = "device"
	leaveLastDevice = "last_device"
	replaceRecovery = "recovery"

	leaveKnockout    = "knockout"
	cancelTournament = "tournament"
)

var questions = []string{
	endSavedGame, deleteImport, unpairPhones, replaceName, wipeScore, removeFriend, blockPlayer, carryGames,
	removeDevice, leaveLastDevice, replaceRecovery, leaveKnockout, cancelTournament,
}

// Guard takes the effect of a key or a click. One that would destroy something
// is held back, and its question is put. No screen needs to remember to ask.
func Guard(c *ui.Context, effect ui.Effect) ui.Effect {
	if question := questionBefore(c, effect); question != "" {
		c.Conclude(ui.Delayed)
		c.Open(Confirm{question})
		return nil
	}
	if confirmed, ok := effect.(answered); ok {
		return confirmed.effect
	}
	return effect
}

func questionBefore(c *ui.Context, effect ui.Effect) string {
	saved := c.Profile.GetGame()
	switch effect := effect.(type) {
	case ui.Create:
		replacesParked := c.Profile.GetParkedGame() != "" && effect.Setup.GetMode() != pb.Mode_MODE_ONLINE
		if (saved != "" || replacesParked) && effect.Setup.GetLesson() == 0 {
			return endSavedGame
		}
	case ui.Join:
		if saved != "" && saved != effect.Game {
			return endSavedGame
		}
	case ui.Review:
		if !effect.Resume {
			return wipeScore
		}
	case ui.DeleteImport:
		return deleteImport
	case ui.Carry:
		return carryGames
	case ui.Unpair:
		return unpairPhones
	case ui.Block:
		return blockPlayer
	case ui.CancelTournament:
		return cancelTournament
	case asking:
		return effect.question
	}
	return ""
}

// asking is the effect of an action whose danger Guard could not tell by itself.
type asking struct {
	question string
	action   ui.Action
}

// askFirst puts a question before an action, if the condition holds.
func askFirst(condition bool, question string, action ui.Action) ui.Action {
	if !condition {
		return action
	}
	return ui.Do(asking{question, action})
}

// answered is an effect that the player has agreed to.
type answered struct{ effect ui.Effect }

// Page implements ui.Screen. The safe answer has the focus.
func (q Confirm) Page(*ui.Context) ui.Page {
	if !slices.Contains(questions, q.Question) {
		q.Question = endSavedGame
	}
	p := ui.Page{Title: say("confirm.title#" + q.Question)}
	p.Say(say("confirm.body#" + q.Question))
	p.Add(ui.Item("confirm.no#"+q.Question, ui.Close), ui.Danger("confirm.yes#"+q.Question, q.goAhead))
	return p
}

func (q Confirm) goAhead(c *ui.Context) ui.Effect {
	ui.Close(c)
	top := c.Stack.Top()
	rows := top.Screen.Page(c).Rows
	at := slices.IndexFunc(rows, func(r ui.Row) bool { return r.ID() == top.Row })
	if at < 0 || rows[at].Choose == nil { // it has gone while the question stood
		return nil
	}
	effect := rows[at].Choose.IfDelayed(ui.Open(q).Focusing("confirm.yes"))(c)
	if asked, ok := effect.(asking); ok {
		effect = asked.action(c)
	}
	return answered{effect}
}
