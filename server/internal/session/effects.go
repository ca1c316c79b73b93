package session

import (
	"context"
	"fmt"

	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// perform carries out the effect of the input numbered seq.
func (s *Session) perform(effect device.Effect, seq uint32) error {
	if command, ok := effect.(*stage.Command); ok {
		// Opening the menu changes the screens too, so the table must not stand witness for it.
		if command.Verb != stage.Menu {
			command.Run, command.Seq = s.run, seq
		}
		command.Lag = s.own.peer.Lag()
		return s.visit.link.Do(*command)
	}
	if !s.host.cluster.StoreAnswers() {
		return phrase.ErrPaused
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	switch effect.(type) {
	case device.Create, device.Join, device.Review:
		// A device that the store has lost must start nothing that others would wait on.
		if err := s.reloadProfile(ctx); err != nil {
			return err
		}
	}
	switch effect := effect.(type) {
	case device.Create:
		return s.create(ctx, effect, seq)
	case device.Join:
		return s.join(ctx, effect, seq)
	case device.Watch:
		return s.watch(ctx, effect.Game, seq)
	case device.Save:
		return s.saveHere(ctx, seq, effect.Change)
	case device.Review:
		return s.review(ctx, effect, seq)
	case device.DeleteImport:
		return s.deleteImport(ctx, effect.ID, seq)
	case device.Forget:
		return s.forget(ctx)
	default:
		panic(fmt.Sprintf("unknown effect %T", effect))
	}
}
