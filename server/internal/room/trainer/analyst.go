package trainer

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// analyst has every turn appraised. An appraisal is shown only once the desk has been
// offered it, and the desk's own comes first, so that all reviews of a game agree.
type analyst struct {
	surface  *stage.Surface
	playback *playback
	desk     Desk
	game     string // the name of its analysis
	expires  int64

	appraisals []*stored.Appraisal // by turn, from 0; nil for one that is yet to come
	unfiled    []*stored.Appraisal
	filings    uint32         // how many have succeeded; the first only reads
	ledger     *review.Ledger // nil until every turn is appraised
}

// appraisal returns nil for a turn that has none.
func (a *analyst) appraisal(number int) *stored.Appraisal {
	if number > len(a.appraisals) {
		return nil
	}
	return a.appraisals[number-1]
}

// lacks reports whether a turn's appraisal is still to come.
func (a *analyst) lacks(number int) bool {
	return number >= 1 && number <= len(a.appraisals) && a.appraisals[number-1] == nil
}

// nextTurn returns the number of the turn to appraise, or 0: the one on the board, else the subject's first, else any.
func (a *analyst) nextTurn() int {
	wanted := func(number int) bool {
		return a.lacks(number) && !slices.ContainsFunc(a.unfiled, func(found *stored.Appraisal) bool { return int(found.GetTurn()) == number })
	}
	if shown := a.playback.shown().Turn; wanted(shown) {
		return shown
	}
	for _, stop := range a.playback.stops {
		if stop.Kind == replay.PreMove && wanted(stop.Turn) {
			return stop.Turn
		}
	}
	for i := range a.appraisals {
		if wanted(i + 1) {
			return i + 1
		}
	}
	return 0
}

// jobs reads what is stored for anyone, and thinks only for a viewer who is there.
func (a *analyst) jobs(attended bool) (jobs []reducer.Job) {
	if a.filings == 0 || len(a.unfiled) > 0 {
		jobs = append(jobs, a.filing())
	}
	if a.filings > 0 && attended {
		if number := a.nextTurn(); number > 0 {
			jobs = append(jobs, a.thought(number))
		}
	}
	return jobs
}

func (a *analyst) thought(number int) reducer.Job {
	turn := a.playback.replay.Turns[number-1]
	think := func(_ context.Context, mind reducer.Mind) (reducer.Answer, error) {
		found, err := analysis.Appraise(number, turn, mind)
		return func(time.Time) []*stored.Event {
			a.unfiled = append(a.unfiled, found)
			return nil
		}, err
	}
	return reducer.Job{Name: "analysis", Version: uint32(number), Kind: reducer.SpareThought, Do: think}
}

func (a *analyst) filing() reducer.Job {
	desk, game, expires, found := a.desk, a.game, a.expires, slices.Clone(a.unfiled)
	file := func(ctx context.Context, _ reducer.Mind) (reducer.Answer, error) {
		kept, err := desk.File(ctx, game, expires, found)
		if err != nil {
			return nil, err
		}
		return func(time.Time) []*stored.Event {
			a.unfiled, a.filings = a.unfiled[len(found):], a.filings+1
			a.learn(slices.Concat(kept, found))
			return nil
		}, nil
	}
	return reducer.Job{Name: "filing", Version: a.filings, Kind: reducer.Errand, Do: file}
}

// learn takes the first appraisal of each turn. To spare viewers a scene for each, it redraws
// only for the turn on the board, the last of the subject's and the last of all.
func (a *analyst) learn(appraisals []*stored.Appraisal) {
	shown := a.playback.shown().Turn
	progress := func() [3]bool {
		subjects := slices.ContainsFunc(a.playback.stops, func(s replay.Stop) bool { return s.Kind == replay.PreMove && a.lacks(s.Turn) })
		return [...]bool{a.lacks(shown), subjects, a.ledger == nil}
	}
	before := progress()
	for _, appraisal := range appraisals {
		if a.lacks(int(appraisal.GetTurn())) && analysis.Fits(appraisal, a.playback.replay) {
			a.appraisals[appraisal.GetTurn()-1] = appraisal
		}
	}
	if a.ledger == nil && !slices.Contains(a.appraisals, nil) {
		a.ledger = analysis.Ledger(a.playback.replay, a.appraisals)
	}
	if progress() != before {
		a.surface.Redraw()
	}
}
