package player

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

type rig struct {
	store   storetest.Memory
	book    *Book
	devices *Devices
	nudged  []string
}

func newRig() *rig {
	r := &rig{}
	r.book = NewBook(&r.store, func(_ context.Context, device string) { r.nudged = append(r.nudged, device) })
	r.devices = NewDevices(r.book)
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) put(t *testing.T, key string, record proto.Message) {
	if err := r.store.Swap(t.Context(), key, nil, must(proto.Marshal(record)), 0); err != nil {
		t.Fatal(err)
	}
}

func (r *rig) register(t *testing.T) Identity {
	_, who, err := r.devices.Register(t.Context())
	return must(who, err)
}

func TestADeviceOfRelease1BecomesOnePlayerAndKeepsItsPhone(t *testing.T) {
	r, id := newRig(), DeviceID("token")
	phone := &stored.Phone{Id: PhoneID("secret"), ExpiresUnixMs: time.Now().Add(time.Hour).UnixMilli()}
	old := &stored.Profile{Format: 1, Name: "Ann", SeenDay: today(), Phones: []*stored.Phone{phone}, History: []*stored.Finished{{Game: "g"}}}
	r.put(t, "profile/"+id, old)
	if err := r.store.Swap(t.Context(), "pairing/"+phone.GetId(), nil, []byte(id), 0); err != nil {
		t.Fatal(err)
	}
	for _, when := range []string{"before it has a record", "after"} {
		who := must(r.devices.Visit(t.Context(), id))
		if who.Player != id || who.Profile.GetName() != "Ann" || len(who.Profile.GetHistory()) != 1 || PhoneOf(who.Phones, phone.GetId()) == nil {
			t.Errorf("%s: %v", when, who)
		}
		if got := must(r.devices.PairedWith(t.Context(), "secret")); got != id {
			t.Errorf("%s: the phone leads to %q", when, got)
		}
		must(r.devices.OfferPairing(t.Context(), id))
		must(r.store.Get(t.Context(), "device/"+id))
	}
}

func TestOnePlayerOnTwoDevices(t *testing.T) {
	r := newRig()
	first := r.register(t)
	r.put(t, "device/second", &stored.Device{Players: []string{first.Player}})
	must(r.book.Change(t.Context(), first.Player, func(p *stored.Profile) { p.Name, p.Devices = "Ann", []string{first.Device, "second"} }))
	if !slices.Equal(r.nudged, []string{first.Device, "second"}) {
		t.Errorf("nudged %v", r.nudged)
	}
	must(r.devices.Pair(t.Context(), first.Device, must(r.devices.OfferPairing(t.Context(), first.Device))))
	if second := must(r.devices.Visit(t.Context(), "second")); second.Player != first.Player || second.Profile.GetName() != "Ann" || len(second.Phones) > 0 {
		t.Errorf("the second device is %v", second)
	}
}

func TestLaterFormatsAreRefused(t *testing.T) {
	r := newRig()
	r.put(t, "profile/a", &stored.Profile{Format: format + 1})
	r.put(t, "device/b", &stored.Device{Format: deviceFormat + 1})
	for _, device := range []string{"a", "b"} {
		if _, err := r.devices.Visit(t.Context(), device); err == nil || !strings.Contains(err.Error(), "has format 2") {
			t.Errorf("%s: %v", device, err)
		}
	}
}

func TestAnOfferPairsOnePhone(t *testing.T) {
	r := newRig()
	device := r.register(t).Device
	offer := must(r.devices.OfferPairing(t.Context(), device))
	must(r.devices.Pair(t.Context(), device, offer))
	if _, err := r.devices.Pair(t.Context(), device, offer); !errors.Is(err, ErrNotPaired) {
		t.Errorf("a second phone got %v", err)
	}
}

func TestAResultIsRecordedOnceHoweverOftenItComes(t *testing.T) {
	r := newRig()
	ann, bob := r.register(t), r.register(t)
	for _, who := range []*Identity{&ann, &bob} {
		who.Profile = must(r.book.Update(t.Context(), who.Player, func(p *stored.Profile) { p.Rating.Deviation = 100 }))
	}
	game := stage.Summary{
		ID: "g", Turn: 20, EndedAt: time.Now(), Result: &pb.Result{Winner: games.White, Ending: pb.Ending_ENDING_RESIGNED},
		Draft: stage.Draft{Setup: &stored.Setup{Rated: true}, White: Occupant(ann.Player, ann.Profile), Black: Occupant(bob.Player, bob.Profile)},
	}
	first, again := must(r.book.Record(t.Context(), game)), must(r.book.Record(t.Context(), game))
	if first.GetWhiteChange() <= 0 || first.GetBlackChange() != -first.GetWhiteChange() || !proto.Equal(first, again) {
		t.Errorf("settled as {%v}, then {%v}", first, again)
	}
	leaders := must(r.book.Leaders(t.Context()))
	if history := must(r.book.Get(t.Context(), ann.Player)).GetHistory(); len(history) != 1 || len(leaders) != 2 || leaders[0].Player() != ann.Player {
		t.Errorf("the history is %v, and the leaders %v", history, leaders)
	}
}

func TestForgettingLeavesNeitherRecord(t *testing.T) {
	r := newRig()
	who := r.register(t)
	must(r.devices.OfferPairing(t.Context(), who.Device))
	if err := r.devices.Forget(t.Context(), who.Device, who.Player); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"profile/" + who.Player, "device/" + who.Device} {
		if _, err := r.store.Get(t.Context(), key); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestARepeatedInvitationDoesNotDisplaceANewerOne(t *testing.T) {
	nudges := 0
	book, ctx := NewBook(&storetest.Memory{}, func(context.Context, string) { nudges++ }), t.Context()
	older, newer := &stored.Invite{Game: "older", ExpiresUnixMs: 1}, &stored.Invite{Game: "newer", ExpiresUnixMs: 2}
	created := book.create(ctx, "ann", newProfile())
	err := errors.Join(created, book.Invite(ctx, "ann", older), book.Invite(ctx, "ann", newer),
		book.Invite(ctx, "ann", newer), book.Invite(ctx, "ann", older), book.Uninvite(ctx, "ann", "older"), book.Invite(ctx, "gone", older))
	profile, read := book.Get(ctx, "ann")
	if err := errors.Join(err, read); err != nil || profile.GetInvite().GetGame() != "newer" || nudges != 2 {
		t.Errorf("the invitation is {%v} after %d nudges: %v", profile.GetInvite(), nudges, err)
	}
}

func TestALateWithdrawalLeavesTheNextOffer(t *testing.T) {
	r := newRig()
	device := r.register(t).Device
	first := must(r.devices.OfferPairing(t.Context(), device))
	next := must(r.devices.OfferPairing(t.Context(), device))
	if err := r.devices.WithdrawPairing(t.Context(), device, first); err != nil {
		t.Fatal(err)
	}
	if _, err := r.devices.Pair(t.Context(), device, next); err != nil {
		t.Error(err)
	}
}
