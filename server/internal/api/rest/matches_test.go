package rest

import (
	"context"
	"errors"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func TestOnlyARepeatedRequestLooksForItsMatchInTheArchive(t *testing.T) {
	servertest.Run(t, func(t *testing.T, s *servertest.Server) {
		arrangement := lobby.Arrangement{Seed: "seed", Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE}}
		archived, outage := archive.Standing{}, error(nil)
		archived.Result = &pb.Result{Ending: pb.Ending_ENDING_ABORTED}
		m := Matches{Lobby: s.Node.Lobby, Look: func(ctx context.Context, id string) (archive.Standing, error) {
			if game, err := archive.Look(ctx, s.Store, nil, id); !errors.Is(err, archive.ErrNotFound) {
				return game, err
			}
			return archived, outage
		}}

		found, err := m.arrange(t.Context(), arrangement, true)
		if _, absent := s.Store.Holder(t.Context(), arrangement.Game()); err != nil || found.State != "finished" || !errors.Is(absent, store.ErrNotFound) {
			t.Errorf("an archived match was made again: %+v, %v", found, err)
		}
		outage = errors.New("the archive is down")
		if made, err := m.arrange(t.Context(), arrangement, false); err != nil || made.State != "waiting" {
			t.Errorf("with the archive down: %+v, %v", made, err)
		}
	})
}
