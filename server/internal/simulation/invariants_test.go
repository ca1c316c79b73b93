package simulation

import (
	"context"
	"fmt"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/profile"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

type invariant string

const (
	nothingLost invariant = "nothing shown is lost"
	appliesOnce invariant = "an input applies once, as it was meant"
	oneHistory  invariant = "a room has one history"
	fenced      invariant = "a node that lost its lease stores nothing"
	canFinish   invariant = "every game can finish"
	settledOnce invariant = "a game is settled once"
	nothingLeft invariant = "no room outstays its viewers"
)

func (w *world) broken(promise invariant, format string, args ...any) {
	w.t.Errorf("%v: broken: %s: %s", time.Since(w.began), promise, fmt.Sprintf(format, args...))
}

// leases knows which process last took each room, whatever lease a write quotes.
type leases struct {
	world   *world
	mu      sync.Mutex
	holders map[string]*wire
}

func (l *leases) take(by *wire, game string, claim func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := claim()
	if err == nil {
		l.holders[game] = by
	}
	return err
}

func (l *leases) write(by *wire, game string, appendTo func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := appendTo()
	if err == nil && l.holders[game] != by {
		l.world.broken(fenced, "game %s", game)
	}
	return err
}

// input names one input of one client.
type input struct{ run, seq uint32 }

// rollOrPass is the meaning of an OK that is not on a square.
const rollOrPass = "roll"

// sighting is what some client was sent of a game, at a length of its log.
type sighting struct {
	game     string
	position uint32
	state    string
}

func stateOf(t *pb.Table) string {
	return fmt.Sprint(t.GetPosition(), t.GetTurn(), t.GetActionCount(), t.GetResult().GetEnding(), t.GetResult().GetWinner())
}

// witness sees every view as it leaves a node.
func (w *world) witness(view *pb.View) {
	if view.GetTable() == nil {
		return
	}
	seen := sighting{view.GetTable().GetGame(), view.GetFocus().GetRevision().GetPosition(), stateOf(view.GetTable())}
	if _, known := w.sightings.LoadOrStore(seen, nil); known {
		return
	}
	if log, _ := w.store.Read(context.Background(), seen.game); len(log) < int(seen.position) {
		w.broken(nothingLost, "%v was shown with %d events stored", seen, len(log))
	}
}

func (w *world) sightingsByGame() map[string][]sighting {
	byGame := map[string][]sighting{}
	for key := range w.sightings.Range {
		seen := key.(sighting)
		byGame[seen.game] = append(byGame[seen.game], seen)
	}
	return byGame
}

func (w *world) logOf(game string) []*stored.Event {
	entries, err := w.store.Read(context.Background(), game)
	w.must(err)
	log, err := room.Decode(entries)
	w.must(err)
	return log
}

func settles(event *stored.Event) bool { return event.GetSettled() != nil }

// begun is false for an invitation that nobody took, which lapses only after an hour.
func begun(log []*stored.Event) bool {
	return count(log, func(e *stored.Event) bool { return e.GetSeated() != nil }) == 2
}

func (w *world) anyUnsettled() bool {
	for game := range w.sightingsByGame() {
		if log := w.logOf(game); begun(log) && count(log, settles) == 0 {
			return true
		}
	}
	return false
}

// checkGames judges every game that was shown, by its log.
func (w *world) checkGames() (games, events int) {
	for game, sightings := range w.sightingsByGame() {
		log := w.logOf(game)
		w.checkInputs(game, log)
		if summary := w.checkHistory(game, log, sightings); begun(log) {
			w.checkEnd(summary, log)
			games, events = games+1, events+len(log)
		}
	}
	return games, events
}

func (w *world) checkHistory(game string, log []*stored.Event, sightings []sighting) table.Summary {
	replay, err := table.Load(game, log[:1], 1, time.Now())
	w.must(err)
	states := map[uint32]string{}
	for _, event := range log[1:] {
		w.must(replay.Apply(event, time.Now()))
		states[uint32(replay.Position())] = stateOf(replay.Scene(time.Now()).Table)
	}
	for _, seen := range sightings {
		if states[seen.position] != seen.state {
			w.broken(oneHistory, "%v was shown, and the log has %q", seen, states[seen.position])
		}
	}
	return replay.Summary()
}

func (w *world) checkInputs(game string, log []*stored.Event) {
	last := map[uint32]uint32{}
	for _, event := range log {
		if event.GetSender() == nil {
			continue
		}
		from, did := input{event.GetSender().GetRun(), event.GetSender().GetSeq()}, rollOrPass
		if from.seq <= last[from.run] {
			w.broken(appliesOnce, "game %s stored %v after input %d", game, from, last[from.run])
		}
		last[from.run] = from.seq
		if action := event.GetActed().GetAction(); action != "" {
			did = action[:4]
		}
		if meant, _ := w.meant.Load(from); meant != did && event.GetEnded() == nil {
			w.broken(appliesOnce, "in game %s, %v meant %v and did %s", game, from, meant, did)
		}
	}
}

func (w *world) checkEnd(game table.Summary, log []*stored.Event) {
	if game.Result == nil {
		w.broken(canFinish, "game %s, %v, stopped at %v", game.ID, game.Setup, log[len(log)-1])
		return
	}
	if n := count(log, settles); n != 1 {
		w.broken(settledOnce, "the log of %s says so %d times", game.ID, n)
	}
	for _, device := range []string{game.White.GetDevice(), game.Black.GetDevice()} {
		if device == "" || game.Result.GetEnding() == pb.Ending_ENDING_ABORTED {
			continue
		}
		player, err := profile.NewBook(w.store).Get(context.Background(), device)
		w.must(err)
		if n := count(player.GetHistory(), func(f *stored.Finished) bool { return f.GetGame() == game.ID }); n != 1 {
			w.broken(settledOnce, "a player's history has %s %d times", game.ID, n)
		}
	}
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// checkMemory finds links that were never ended, for each keeps its room loaded.
func (w *world) checkMemory() {
	for i := range w.machines {
		for _, scene := range w.machines[i].Load().node.Rooms.Scenes() {
			if scene.Result != nil {
				w.broken(nothingLeft, "machine %d still holds %s", i, scene.ID)
			}
		}
	}
}
