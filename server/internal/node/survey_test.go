package node_test

import (
	"context"
	"slices"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster"
	"github.com/rollroom/rollroom/server/internal/store"
)

func stateOf(survey cluster.Survey, node store.Node) cluster.State {
	if at := slices.IndexFunc(survey, func(v cluster.Vitals) bool { return v.Node == node }); at >= 0 {
		return survey[at].State
	}
	return "absent"
}

func TestASurveyAddsUpTheWholeCluster(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, _ := friendsOn(t, a, b, &pb.Create{Dfen: threePawns})
		friendsOn(t, b, b, &pb.Create{Dfen: threePawns, Listed: true})
		equal(t, "a game that waits", c.TV().Create(&pb.Create{Mode: online}), accepted)
		wait(20 * time.Second)
		white.Press(left)

		gone, leave := context.WithCancel(t.Context())
		leave()
		survey := c.Node.Survey(gone)
		equal(t, "nodes", len(survey), 3)
		equal(t, "another node, though the caller has left", stateOf(survey, a.Node.ID()), cluster.Ready)
		equal(t, "players", survey.Total().Players, 5)
		equal(t, "games", survey.Total().Games, 2)
		equal(t, "recent keys", survey.Total().Keys.Count(), 1)

		before := c.Bus.Bytes.Load()
		for range 1000 {
			c.Node.Survey(t.Context())
		}
		equal(t, "bytes sent for more callers", c.Bus.Bytes.Load()-before, 0)

		if err := c.Node.Abort(t.Context(), white.Table().GetGame()); err != nil {
			t.Fatal(err)
		}
		white.SwitchOff()
		wait(2 * time.Second)
		total := c.Node.Survey(t.Context()).Total()
		equal(t, "players after one has gone", total.Players, 4)
		equal(t, "games after one has ended", total.Games, 1)
	})
}

func TestASurveyNamesTheNodesThatGiveNoFigures(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		const old = store.Node(7) // release 1's numbers are odd
		if err := store.Update(t.Context(), a.Store, "node/"+old.String(), time.Hour, func([]byte) ([]byte, error) { return []byte("alive"), nil }); err != nil {
			t.Fatal(err)
		}
		if err := a.Store.Rank(t.Context(), "nodes", old.String(), 1, 10); err != nil {
			t.Fatal(err)
		}
		dead := c.Node.ID()
		c.Crash()
		b.Bus.SetDown(true)
		wait(5 * time.Second)

		survey := a.Node.Survey(t.Context())
		equal(t, "the node asked", stateOf(survey, a.Node.ID()), cluster.Ready)
		equal(t, "a node that is cut off", stateOf(survey, b.Node.ID()), cluster.Silent)
		equal(t, "a node of release 1", stateOf(survey, old), cluster.Release1)
		equal(t, "a dead node", stateOf(survey, dead), "absent")
		equal(t, "the cut-off node's own word", stateOf(b.Node.Survey(t.Context()), b.Node.ID()), cluster.Unready)
	})
}
