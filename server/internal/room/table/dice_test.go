package table

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func seed(text string) stage.Command {
	return stage.Command{Verb: stage.Seed, Commitment: fairdice.Commitment(secret), Text: text}
}

func TestRollsFollowFromTheFirstSeedOfEachSeat(t *testing.T) {
	r := begin(t, hotSeat(nil))
	r.do(ann, seed("first"))
	r.do(ann, seed("second"))
	equal(t, "wants a seed", r.scene().Seat(black).WantsSeed, false)

	r = begin(t, online(nil))
	r.do(bob, seed("his"))
	r.do(ann, seed("hers"))
	r.do(ann, seed("a better one"))
	for index := range 6 {
		r.restart(0)
		mover := r.table.match.mover().occupant.Player()
		r.ok(mover)
		if got, want := r.log[len(r.log)-1].GetRolled().GetFaces(), fairdice.Roll(secret, "hers", "his", index); !bytes.Equal(got, want) {
			t.Fatalf("roll %d is %v, want %v", index, got, want)
		}
		for r.table.surface.Entry != nil {
			r.ok(mover)
		}
		r.wait(passPause)
	}
}

func TestSeedMustAnswerTheCommitment(t *testing.T) {
	r := begin(t, online(nil))
	r.refuse(ann, stage.Command{Verb: stage.Seed, Commitment: fairdice.Commitment(nil), Text: "hers"}, text.ErrStale)
	for _, bad := range []string{"", "line\n", "é", strings.Repeat("x", 65)} {
		r.refuse(ann, seed(bad), text.ErrMalformed)
	}
	equal(t, "wants a seed", r.scene().Seat(white).WantsSeed, true)
}

func TestMissingSeedIsSuppliedAndSaidToBe(t *testing.T) {
	r := begin(t, online(nil))
	r.do(ann, seed("hers"))
	r.ok(ann)
	r.do(bob, seed("too late"))
	r.restart(0)
	equal(t, "White's is by the server", r.table.match.seat(white).seed.GetByServer(), false)
	equal(t, "Black's is by the server", r.table.match.seat(black).seed.GetByServer(), true)
}

// Two games with other secrets and seeds look alike, so no scene says anything
// of the rolls to come.
func TestSceneDependsOnTheSecretOnlyThroughItsCommitment(t *testing.T) {
	scenes := func(fill byte) (seen []*stage.Scene) {
		r := begin(t, online(&stored.Setup{TimeControl: blitz}))
		own := bytes.Repeat([]byte{fill}, fairdice.SecretSize)
		r.log[0].GetCreated().Secret = own
		r.restart(0)
		for _, step := range []func(){
			func() {
				r.do(ann, stage.Command{Verb: stage.Seed, Commitment: fairdice.Commitment(own), Text: string(own)})
			},
			r.firstRound,
			func() { r.roll(ann, "PPP", "e2e4") },
			func() { r.do(bob, stage.Command{Verb: stage.Resign}) },
		} {
			step()
			scene := r.scene()
			equal(t, "commitment", scene.Table.GetCommitment(), fairdice.Commitment(own))
			equal(t, "a player is named", bytes.Contains(scene.Encoded, []byte("player-")), false)
			scene.Table.Commitment = ""
			scene.Encode()
			seen = append(seen, scene)
		}
		return seen
	}
	// JSON reaches every field that a player can.
	first, err := json.Marshal(scenes('a'))
	equal(t, "error", err, nil)
	second, err := json.Marshal(scenes('b'))
	equal(t, "error", err, nil)
	equal(t, "scenes", string(first), string(second))
}
