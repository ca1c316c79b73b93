package trainer

import (
	"cmp"
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const viewer = "ann"

// script is a game in which Black's only roll is blocked, and White's knight takes the king in turn 3.
func script() *stored.Script {
	return &stored.Script{Setup: &stored.Setup{}, Turns: []*stored.ScriptTurn{
		{Faces: []byte{2, 2, 2}, Actions: []string{"b1c3", "c3b5", "b5c7"}},
		{Faces: []byte{6, 6, 6}},
		{Faces: []byte{2, 3, 3}, Actions: []string{"c7e8"}},
	}}
}

// rig runs a review of White's play as a room does, on a clock and a log of its own.
type rig struct {
	*testing.T
	review *Review
	log    []*stored.Event
	now    time.Time
	epoch  uint32
	desk   *desk
}

// desk keeps one analysis, and every answer that it is told of.
type desk struct {
	kept  []*stored.Appraisal
	tries []bool
}

func (d *desk) File(_ context.Context, _ string, _ int64, found []*stored.Appraisal) ([]*stored.Appraisal, error) {
	d.kept = append(d.kept, found...)
	return d.kept, nil
}

func (d *desk) Tried(_ context.Context, _ string, _ *stored.Exercise, solved bool, _ time.Time) error {
	d.tries = append(d.tries, solved)
	return nil
}

func begin(t *testing.T, game *stored.Script) *rig {
	r := &rig{T: t, now: time.Unix(1_800_000_000, 0), desk: &desk{}}
	r.log = Opening(&stored.ReviewOpened{Script: game, Viewer: viewer, Subject: games.White, Code: "123456"}, r.now)
	r.restart()
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) restart() {
	r.Helper()
	var err error
	r.epoch++
	r.review, err = Load(nil, r.desk, "review", r.log, r.epoch, r.now)
	r.must(err)
}

func (r *rig) hear(news reducer.News) {
	r.Helper()
	_, err := r.review.Hear(news, r.now)
	r.must(err)
}

// try sends a command that, unless it says otherwise, is the viewer's and saw the review as it is.
func (r *rig) try(c stage.Command) error {
	r.Helper()
	c.Player, c.Seen = cmp.Or(c.Player, viewer), cmp.Or(c.Seen, r.scene().Stamp.Revision)
	events, err := r.review.Decide(c, r.now)
	for _, event := range events {
		r.log = append(r.log, event)
		r.must(r.review.Apply(event, r.now))
	}
	return err
}

func (r *rig) do(commands ...stage.Command) {
	r.Helper()
	for _, c := range commands {
		r.must(r.try(c))
	}
}

func (r *rig) guess(actions ...string) {
	r.Helper()
	for _, action := range actions {
		r.do(stage.Command{Verb: stage.Play, Text: action})
	}
}

// playOut rings alarms until playback rests, and returns the moments on the way.
func (r *rig) playOut() (moments []review.Moment) {
	for alarm := r.review.Alarm(); alarm != (reducer.Alarm{}); alarm = r.review.Alarm() {
		r.now = alarm.At
		r.hear(alarm)
		moments = append(moments, r.scene().Study.Moment)
	}
	return moments
}

// work does the jobs that the review needs until there are none, and returns the turns that it thought about.
func (r *rig) work() (turns []uint32) {
	r.Helper()
	for jobs := r.review.Needs().Jobs; len(jobs) > 0; jobs = r.review.Needs().Jobs {
		answer, err := jobs[0].Do(r.Context(), reducer.Mind{Random: rand.New(rand.NewPCG(1, 2))})
		r.must(err)
		if answer(r.now); jobs[0].Kind == reducer.SpareThought {
			turns = append(turns, jobs[0].Version)
		}
	}
	return turns
}

func (r *rig) scene() *stage.Scene { return r.review.Scene(r.now) }

func (r *rig) expect(turn uint32, moment review.Moment) {
	r.Helper()
	if s := r.scene(); s.Table.GetTurn() != turn || s.Study.Moment != moment {
		r.Fatalf("the review is at moment %d of turn %d, want %d of %d", s.Study.Moment, s.Table.GetTurn(), moment, turn)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
