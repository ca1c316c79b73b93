package player

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// LinkLife is how long a link code can be entered.
	LinkLife = 4 * time.Minute
	// answerWithin is how long a device that has entered one waits to be confirmed.
	answerWithin = 2 * time.Minute
)

var (
	// ErrWrongCode refuses a code that is unknown, used, expired or withdrawn.
	ErrWrongCode = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.wrong_code")

	errNotAsking      = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.not_asking")
	errTooManyDevices = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.devices_full")
)

// Links adds players to other devices. One of a player's devices offers a code, another
// asks with it, and the first answers. All of that is in the profile's LinkOffer, so
// either device can lose its connection or its node on the way.
type Links struct{ devices *Devices }

// Links returns the way to add these devices' players to others.
func (d *Devices) Links() Links { return Links{d} }

// linkKey leads from a code to a player and an offer. Only the profile says whether it still counts.
func linkKey(code string) string { return "link/" + digest(code) }

// OpenOffer returns a profile's offer, or nil if it has none or that has expired.
func OpenOffer(p *stored.Profile) *stored.LinkOffer {
	if offer := p.GetLinkOffer(); offer.GetExpiresUnixMs() > time.Now().UnixMilli() {
		return offer
	}
	return nil
}

// Offer returns a new code for a device to show. Its earlier codes last out their
// time, as someone may be typing one; those of the player's other devices end.
func (l Links) Offer(ctx context.Context, device, player string) (code string, _ *stored.Profile, _ error) {
	profile, err := l.devices.players.UpdateFrom(ctx, device, player, func(p *stored.Profile) {
		if OpenOffer(p).GetShownOn() != device {
			p.LinkOffer = &stored.LinkOffer{Id: rand.Text(), ShownOn: device}
		}
		if p.LinkOffer.GetAsker() == "" {
			p.LinkOffer.ExpiresUnixMs = time.Now().Add(LinkLife).UnixMilli()
		}
	})
	if err != nil {
		return "", nil, err
	}
	code = randomDigits(stored.LinkDigits)
	return code, profile, l.devices.store.Swap(ctx, linkKey(code), nil, []byte(player+" "+profile.GetLinkOffer().GetId()), LinkLife)
}

// Ask uses a code up for a device, and returns the player whose answer it must wait for, or ErrWrongCode.
func (l Links) Ask(ctx context.Context, device, code string) (player string, _ error) {
	lead, err := l.devices.store.Get(ctx, linkKey(code))
	if err != nil {
		return "", orWrongCode(err)
	}
	player, id, _ := strings.Cut(string(lead), " ")
	if _, err := l.devices.roomFor(ctx, device, player); err != nil {
		return "", err
	}
	profile, err := l.devices.players.Change(ctx, player, func(p *stored.Profile) {
		if offer := OpenOffer(p); offer.GetId() == id && offer.GetAsker() == "" && !p.IsOn(device, player) {
			offer.Asker, offer.ExpiresUnixMs = device, time.Now().Add(answerWithin).UnixMilli()
		}
	})
	if err == nil && OpenOffer(profile).GetAsker() != device && !profile.IsOn(device, player) {
		return "", ErrWrongCode
	}
	return player, orWrongCode(err)
}

func orWrongCode(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrWrongCode
	}
	return err
}

// AnswerLink closes the offer that device shows, and with yes lets the asker act as the player.
func AnswerLink(p *stored.Profile, device, player, asker string, yes bool) error {
	switch offer := OpenOffer(p); {
	case asker == "" || offer.GetAsker() != asker || offer.GetShownOn() != device:
		return errNotAsking
	case yes && len(p.DevicesOf(player)) >= stored.MaxDevices:
		return errTooManyDevices
	case yes:
		attach(p, asker, player)
	}
	p.LinkOffer = nil
	return nil
}

// Withdraw closes a player's offer if the device shows it or has asked with it, and tells both sides.
func (l Links) Withdraw(ctx context.Context, device, player string) error {
	book := l.devices.players
	involves := func(p *stored.Profile) bool {
		return p.GetLinkOffer().GetShownOn() == device || p.GetLinkOffer().GetAsker() == device
	}
	before, err := book.Get(ctx, player)
	if err != nil || !involves(before) {
		return err
	}
	_, err = book.Change(ctx, player, func(p *stored.Profile) {
		if involves(p) {
			p.LinkOffer = nil
		}
	})
	if asker := before.GetLinkOffer().GetAsker(); asker != "" {
		book.nudge(ctx, asker)
	}
	return err
}
