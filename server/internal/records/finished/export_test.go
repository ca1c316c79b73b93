package finished

import (
	"context"

	"go.uber.org/zap"
)

// CatchUp surveys the store, and then moves all that is due, as the jobs would.
func (g *Games) CatchUp(ctx context.Context, besideRelease1 bool) error {
	s := surveyor{g, Upkeep{Log: zap.NewNop(), Release1Runs: func() bool { return besideRelease1 }}}
	_, err := s.step(ctx)
	for again := atOnce; g.far != nil && again == atOnce && err == nil; {
		again, err = mover{g, s}.step(ctx)
	}
	return err
}
