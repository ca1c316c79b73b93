package simulation

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Each case is a world with no fault but one, which the checkers are not told of.
func TestEachCheckerCanFail(t *testing.T) {
	phones := func(w *world) { w.start(&party{game: againstBot()}, (*client).lendToPhones) }
	devices := func(w *world) { w.start(&party{game: againstBot()}, (*client).lendToDevices) }
	alone := func(role func(*client, *party)) func(*world) {
		return func(w *world) { w.start(&party{game: online(10)}, role) }
	}
	banned := func(w *world) { w.start(&party{game: againstBot()}, (*client).getBanned) }
	oneGame := alone((*client).playOneAction)
	seekers := func(n int) func(*world) { return func(w *world) { w.startSeekers(n) } }

	for name, s := range map[string]scenario{
		"a log loses its end":          {sabotaged: nothingLost, cast: oneGame, sabotage: dropping(settles)},
		"a log gets another result":    {sabotaged: oneHistory, cast: oneGame, sabotage: editingEvents(swapWinner)},
		"a game's end is never stored": {sabotaged: canFinish, cast: oneGame, sabotage: dropping(concedes)},
		"inputs are stored as one":     {sabotaged: appliesOnce, cast: oneGame, sabotage: editingEvents(renumber)},
		"a phone plays unasked":        {sabotaged: appliesOnce, cast: alone((*client).playAsIfByPhone), sabotage: editingEvents(dropSender)},
		"a claim does not fence":       {sabotaged: fenced, cast: oneGame, sabotage: func(w *world) store.Store { return unfenced{w.store, w} }},
		"a history is not kept":        {sabotaged: settledOnce, cast: oneGame, sabotage: editingProfiles(forgetHistory)},
		"a link is never ended":        {sabotaged: nothingLeft, cast: alone((*client).outstay)},
		"a profile goes unnoticed":     {sabotaged: catchesUp, cast: alone((*client).loseProfile)},
		"a lost end goes unnoticed":    {sabotaged: catchesUp, cast: oneGame, sabotage: dropping(concedes)},
		"a match is left with no end":  {sabotaged: oneMatch, cast: seekers(2), sabotage: dropping(anyEvent), storm: 40 * time.Second},
		"nobody takes an invitation":   {sabotaged: getsOn, cast: alone((*client).host)},
		"a seeker is left over":        {sabotaged: getsMatch, cast: seekers(3)},
		"a ticket loses its blocks":    {sabotaged: keptApart, cast: (*world).startFeud, sabotage: editingValues("seeks/ticket/", forgetBlocks)},
		"a point counts twice":         {sabotaged: scoredOnce, cast: anArena, sabotage: editingTournaments(doublePoints), storm: 10 * time.Second},
		"a pairing is forgotten":       {sabotaged: pairedOnce, cast: anArena, sabotage: editingTournaments(forgetPlayed), storm: 10 * time.Second},
		"an arena never starts":        {sabotaged: tournamentEnds, cast: anArena, sabotage: editingTournaments(neverStart)},
		"a ban is not kept":            {sabotaged: keptOut, cast: banned, sabotage: editingProfiles(forgetBan)},
		"no node hears of an act":      {sabotaged: banArrives, cast: banned, sabotage: hidingActs},
		"an offer is not used up":      {sabotaged: onePhone, cast: phones, sabotage: editingDevices(keepOffer)},
		"a revocation is not kept":     {sabotaged: ownPhone, cast: phones, sabotage: editingDevices(keepPhones)},
		"a removal is not kept":        {sabotaged: ownDevices, cast: devices, sabotage: editingProfiles(keepDevices)},
		"asking is enough to link":     {sabotaged: ownDevices, cast: devices, sabotage: editingProfiles(admitAsker)},
		"a phone's request is lost":    {sabotaged: ownPhone, cast: phones, sabotage: editingProfiles(keepName)},
	} {
		t.Run(name, func(t *testing.T) {
			s.storm, s.deadline = max(s.storm, 3*time.Second), 90*time.Second
			simulate(t, s)
		})
	}
}

func anyEvent(*stored.Event) bool       { return true }
func concedes(event *stored.Event) bool { return event.GetEnded() != nil }

func swapWinner(event *stored.Event) {
	if result := event.GetEnded(); result != nil {
		result.Winner = result.GetWinner()%2 + 1
	}
}

func renumber(event *stored.Event) {
	if event.GetSender() != nil {
		event.Sender.Seq = 1
	}
}

func dropSender(event *stored.Event) { event.Sender = nil }

// playOneAction moves a pawn against a bot, then resigns.
func (c *client) playOneAction(p *party) {
	c.idle(0)
	game := againstBot()
	game.Dfen = "4k3/8/8/8/8/8/PPPPPPPP/4K3 w - - 0 1 PPP"
	c.create(game)
	for c.stays(p) && c.view.GetTable().GetActionCount() == 0 {
		c.play()
	}
	c.resign(p)
}

// playAsIfByPhone has a phone on record for a roll, and for no action.
func (c *client) playAsIfByPhone(p *party) {
	c.playOneAction(p)
	c.world.phones.mean(c.view.GetTable().GetGame(), rollOrPass)
}

func keepDevices(old, next *stored.Profile) {
	if len(next.GetDevices()) < len(old.GetDevices()) {
		next.Devices = old.GetDevices()
	}
}

func admitAsker(_, next *stored.Profile) {
	if offer := next.GetLinkOffer(); offer.GetAsker() != "" {
		next.Devices = []string{offer.GetShownOn(), offer.GetAsker()}
	}
}

func forgetHistory(_, next *stored.Profile) { next.History = nil }
func keepName(old, next *stored.Profile)    { next.Name = old.GetName() }

func keepOffer(old, next *stored.Device) {
	if next.GetPairingOffer() == nil {
		next.PairingOffer = old.GetPairingOffer()
	}
}

func keepPhones(old, next *stored.Device) {
	if len(next.GetPhones()) == 0 {
		next.Phones = old.GetPhones()
	}
}

// outstay leaves a socket open on a finished game until the world is over.
func (c *client) outstay(p *party) {
	c.idle(0)
	c.create(againstBot())
	c.resign(p)
	left := *c
	c.socket, c.greeted, c.token, c.view = nil, false, "", nil
	c.world.tasks.Go(func() {
		<-c.world.over
		left.hangUp()
	})
}

func (c *client) loseProfile(*party) {
	c.idle(0)
	c.world.must(player.NewBook(c.world.store, nil).Forget(context.Background(), player.DeviceID(c.token)))
}

// crooked is a store that acknowledges one thing and writes another.
type crooked struct {
	store.Store
	// editEvents returns nil to drop the write, and every later one to that log.
	editEvents func([]*stored.Event) []*stored.Event
	editValue  func(key string, old, next []byte) []byte
}

func dropping(which func(*stored.Event) bool) func(*world) store.Store {
	return func(w *world) store.Store {
		return crooked{Store: w.store, editEvents: func(events []*stored.Event) []*stored.Event {
			if count(events, which) > 0 {
				return nil
			}
			return events
		}}
	}
}

func editingEvents(edit func(*stored.Event)) func(*world) store.Store {
	return func(w *world) store.Store {
		return crooked{Store: w.store, editEvents: func(events []*stored.Event) []*stored.Event {
			for _, event := range events {
				edit(event)
			}
			return events
		}}
	}
}

func editingProfiles(edit func(old, next *stored.Profile)) func(*world) store.Store {
	return editingValues("profile/", edit)
}

func editingDevices(edit func(old, next *stored.Device)) func(*world) store.Store {
	return editingValues("device/", edit)
}

func editingValues[T any, M interface {
	*T
	proto.Message
}](prefix string, edit func(old, next M)) func(*world) store.Store {
	editValue := func(key string, old, next []byte) []byte {
		before, after := M(new(T)), M(new(T))
		if !strings.HasPrefix(key, prefix) || errors.Join(proto.Unmarshal(old, before), proto.Unmarshal(next, after)) != nil {
			return next
		}
		edit(before, after)
		edited, _ := proto.Marshal(after)
		return edited
	}
	return func(w *world) store.Store { return crooked{Store: w.store, editValue: editValue} }
}

func (s crooked) Append(ctx context.Context, game string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	if s.editEvents == nil {
		return s.Store.Append(ctx, game, lease, position, entries, keep)
	}
	log, err := s.Read(ctx, game)
	if err != nil || len(log) < position {
		return err
	}
	events, err := room.Decode(entries)
	if err != nil {
		return err
	}
	var edited [][]byte
	for _, event := range s.editEvents(events) {
		entry, err := proto.Marshal(event)
		if err != nil {
			return err
		}
		edited = append(edited, entry)
	}
	return s.Store.Append(ctx, game, lease, position, edited, keep)
}

func (s crooked) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	if s.editValue != nil && next != nil {
		next = s.editValue(key, old, next)
	}
	return s.Store.Swap(ctx, key, old, next, keep)
}

// unfenced is a store that takes appends to a room that another process has claimed.
type unfenced struct {
	store.Store
	world *world
}

// Create runs under the lock of the leases, so the rival's claim comes after it.
func (s unfenced) Create(ctx context.Context, game string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	s.world.tasks.Go(func() { _ = s.world.leases.take(&wire{}, game, func() error { return nil }) })
	return s.Store.Create(ctx, game, lease, entries, keep)
}
