package session

import (
	"fmt"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// errand carries out the effect of one input.
type errand struct {
	s   *Session
	seq uint32 // the input's; zero for a phone's, which is never sent again
}

func (e errand) perform(effect ui.Effect) error {
	if command, ok := effect.(*stage.Command); ok {
		return e.command(command)
	}
	if !e.s.host.Cluster.StoreAnswers() {
		return text.ErrPaused
	}
	ctx, cancel := withPatience()
	defer cancel()
	switch effect.(type) {
	case ui.Create, ui.Join, ui.Review, ui.Practise:
		// A player whom the store has lost must start nothing that others would wait on.
		if err := e.s.reloadProfile(ctx); err != nil {
			return err
		}
	}
	if err := e.unlessBanned(effect); err != nil {
		return err
	}
	switch effect := effect.(type) {
	case ui.Create:
		return e.create(ctx, effect)
	case ui.Join:
		return e.join(ctx, effect)
	case ui.Watch:
		return e.watch(ctx, effect.Game)
	case ui.Answer:
		return e.answer(ctx, effect)
	case ui.Review:
		return e.review(ctx, effect)
	case ui.Practise:
		return e.practise(ctx, effect)
	case ui.Save:
		return e.save(ctx, effect.Change)
	case ui.Report:
		return e.report(ctx, effect)
	case ui.DeleteImport:
		return e.deleteImport(ctx, effect.ID)
	case ui.Befriend:
		return socialErrand{e}.befriend(ctx, effect)
	case ui.Unfriend:
		return socialErrand{e}.unfriend(ctx, effect)
	case ui.Block:
		return socialErrand{e}.block(ctx, effect)
	case ui.TurnDown:
		return socialErrand{e}.turnDown(ctx, effect.Game)
	case ui.Unpair:
		return e.unpair(ctx)
	case ui.Carry:
		return e.carry(ctx, effect.Player)
	case ui.Forget:
		return e.forget(ctx)
	case ui.TournamentEffect:
		return tournamentErrand{e}.perform(ctx, effect)
	case ui.HouseEffect:
		return houseErrand{e}.perform(ctx, effect)
	default:
		panic(fmt.Sprintf("unknown effect %T", effect))
	}
}

func (e errand) command(command *stage.Command) error {
	if command.Kind == stage.Rematch && command.Verb != stage.Decline && !e.s.mayStartGame() {
		return errGames
	}
	// Opening the menu changes the screens too, so the table must not stand witness for it.
	if command.Verb != stage.Menu {
		command.Run, command.Seq = e.s.signature().Run, e.seq
	}
	command.Lag = e.s.own.peer.Lag()
	return e.s.visit.link.Do(*command)
}
