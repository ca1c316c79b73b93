package simulation

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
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
	getsOn      invariant = "no client is kept waiting for good"
	catchesUp   invariant = "no client keeps what the store has lost"
	oneMatch    invariant = "a seeker plays one match at a time"
	getsMatch   invariant = "seekers find each other"
	keptApart   invariant = "a blocked player is never paired with the blocker"
	keptOut     invariant = "a banned player starts nothing"
	banArrives  invariant = "a ban and its end arrive within 2 s"
	onePhone    invariant = "an offer pairs one phone"
	ownPhone    invariant = "a phone works for its TV until it is revoked"
	ownDevices  invariant = "a device has a player from its confirmation to its removal"

	pairedOnce     invariant = "no pairing of a tournament is lost or doubled"
	scoredOnce     invariant = "no point of a tournament is lost or doubled"
	tournamentEnds invariant = "every tournament finds its winner"
)

func (w *world) broken(promise invariant, format string, args ...any) {
	if w.sabotaged == "" {
		w.t.Errorf("%v: broken: %s: %s", time.Since(w.began), promise, fmt.Sprintf(format, args...))
	} else if promise == w.sabotaged {
		w.caught.Store(true)
	}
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

func sightingIn(view *pb.View) sighting {
	return sighting{view.GetTable().GetGame(), view.GetFocus().GetRevision().GetPosition(), stateOf(view.GetTable())}
}

// witness sees every view as it leaves a node.
func (w *world) witness(view *pb.View) {
	if view.GetTable() == nil {
		return
	}
	seen := sightingIn(view)
	if _, known := w.sightings.LoadOrStore(seen, nil); known {
		return
	}
	log, _ := w.store.Read(context.Background(), seen.game)
	holds := func(lost []*stored.Event) bool { return len(lost) >= int(seen.position) }
	if len(log) < int(seen.position) && !slices.ContainsFunc(w.losses.logsOf(seen.game), holds) {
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

// logOf returns nil for a game that the store does not have.
func (w *world) logOf(game string) []*stored.Event {
	entries, err := w.store.Read(context.Background(), game)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	w.must(err)
	log, err := room.Decode(entries)
	w.must(err)
	return log
}

func settles(event *stored.Event) bool { return event.GetSettled() != nil }

func (w *world) ended(game string, log []*stored.Event) bool {
	summary, _ := w.replay(game, log)
	return summary.Result != nil
}

// begun is false for a game that has no timer running, and that nobody has played in: an open
// invitation, or a game against a bot that was never entered or whose player the store has lost.
func (w *world) begun(log []*stored.Event) bool {
	seated := count(log, func(e *stored.Event) bool { return e.GetSeated() != nil })
	if seated < 2 || w.leftToLapse(log) {
		return false
	}
	unplayed := 1 + seated
	if slices.ContainsFunc(log, func(e *stored.Event) bool { return w.losses.took(e.GetSeated().GetOccupant().Player()) }) {
		unplayed += count(log, func(e *stored.Event) bool { return e.GetSeeded() != nil })
	}
	return len(log) > unplayed || log[0].GetCreated().GetSetup().GetMode() == pb.Mode_MODE_ONLINE
}

// leftToLapse reports whether a player has given up a game against a bot, and a fault has kept that from its room.
func (w *world) leftToLapse(log []*stored.Event) bool {
	if w.oddsOfMishap == 0 || log[0].GetCreated().GetSetup().GetMode() != pb.Mode_MODE_BOT || slices.ContainsFunc(log, concedes) {
		return false
	}
	return time.UnixMilli(log[len(log)-1].GetUnixMs()).Before(w.began.Add(w.storm)) && !slices.ContainsFunc(stored.PlayersIn(log), func(player string) bool {
		return w.profileOf(player).GetGame() != ""
	})
}

func (w *world) anyUnsettled() bool {
	for game := range w.sightingsByGame() {
		if log := w.logOf(game); w.begun(log) && count(log, settles) == 0 {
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
		w.checkPhoneInputs(game, log)
		w.checkHistory(game, log, sightings)
		if w.begun(log) {
			summary, _ := w.replay(game, log)
			w.checkEnd(summary, log)
			games, events = games+1, events+len(log)
		}
	}
	return games, events
}

// replay returns how a log ends, and all that could have been seen on the way.
func (w *world) replay(game string, log []*stored.Event) (stage.Summary, map[sighting]bool) {
	states := map[sighting]bool{}
	if log == nil {
		return stage.Summary{}, states
	}
	replay, err := table.Load(nil, game, log[:1], 1, time.Now())
	w.must(err)
	for _, event := range log[1:] {
		w.must(replay.Apply(event, time.Now()))
		states[sighting{game, uint32(replay.Position()), stateOf(replay.Scene(time.Now()).Table)}] = true
	}
	return replay.Summary(), states
}

func (w *world) checkHistory(game string, log []*stored.Event, sightings []sighting) {
	_, states := w.replay(game, log)
	for _, lost := range w.losses.logsOf(game) {
		_, lostStates := w.replay(game, lost)
		maps.Copy(states, lostStates)
	}
	for _, seen := range sightings {
		if !states[seen] {
			w.broken(oneHistory, "%v was shown, and is not in the log", seen)
		}
	}
}

func (w *world) checkInputs(game string, log []*stored.Event) {
	last := map[uint32]uint32{}
	for _, event := range log {
		if event.GetSender() == nil {
			continue
		}
		from, did := input{event.GetSender().GetRun(), event.GetSender().GetSeq()}, rollOrPass
		if action := event.GetActed().GetAction(); action != "" {
			did = action[:4]
		}
		if from.seq <= last[from.run] {
			w.broken(appliesOnce, "game %s stored %v after input %d", game, from, last[from.run])
		}
		last[from.run] = from.seq
		if meant, _ := w.meant.Load(from); meant != did && event.GetEnded() == nil {
			w.broken(appliesOnce, "in game %s, %v meant %v and did %s", game, from, meant, did)
		}
	}
}

func (w *world) checkEnd(game stage.Summary, log []*stored.Event) {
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
		n := count(w.profileOf(device).GetHistory(), func(f *stored.Finished) bool { return f.GetGame() == game.ID })
		if n > 1 || n == 0 && !w.excusesEntry(game.ID, device) {
			w.broken(settledOnce, "a player's history has %s %d times", game.ID, n)
		}
	}
}

// profileOf returns nil for a device that the store does not have.
func (w *world) profileOf(device string) *stored.Profile {
	p, err := player.NewBook(w.store, nil).Get(context.Background(), device)
	if !errors.Is(err, store.ErrNotFound) {
		w.must(err)
	}
	return p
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
