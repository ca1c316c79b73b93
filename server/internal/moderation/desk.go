// Package moderation is what an operator does about players: looking them up,
// renaming and banning them, and reading what others have reported.
//
// All its state is in the store. A Desk therefore works in any process, and each
// node watches for what was done there and carries it to the players.
package moderation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	day = 24 * time.Hour
	// longestBan is as long as an unused profile is kept.
	longestBan     = 730 * day
	maxReasonBytes = 200
)

// The errors that are the caller's fault. Any other is the store's.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("not allowed")
)

// Desk carries out an operator's requests. It is safe for concurrent use. A request
// that fails may have been carried out in part, and can be made again.
type Desk struct {
	players *player.Book
	reports reportList
	acts    journal
}

// NewDesk returns the desk for the players in a store.
func NewDesk(s store.Store, players *player.Book) *Desk {
	return &Desk{players: players, reports: reportList{s}, acts: journal{s}}
}

// Renaming asks for a player's name to be changed.
type Renaming struct {
	Player string
	Name   string // if empty, one is made up
}

// Rename gives a player any well-formed name, even one that they could not take themself.
func (d *Desk) Rename(ctx context.Context, r Renaming) (Player, error) {
	name, err := names.Clean(cmp.Or(r.Name, names.Generate(rand.Uint32())))
	if err != nil {
		return Player{}, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return d.change(ctx, &stored.Act{Kind: "rename", Player: r.Player, Detail: name}, func(p *stored.Profile) {
		p.Name, p.RenamedUnixMs = name, time.Now().UnixMilli()
	})
}

// Banning asks for a player to be kept from playing.
type Banning struct {
	Player string
	Reason string // shown to the player
	For    time.Duration
}

// Ban starts a ban now, in place of any other.
func (d *Desk) Ban(ctx context.Context, b Banning) (Player, error) {
	reason := strings.Join(strings.Fields(b.Reason), " ")
	switch {
	case b.For < time.Second || b.For > longestBan:
		return Player{}, fmt.Errorf("%w: a ban lasts from a second to %d days", ErrInvalid, longestBan/day)
	case reason == "" || len(reason) > maxReasonBytes || !utf8.ValidString(reason) || strings.ContainsFunc(reason, unicode.IsControl):
		return Player{}, fmt.Errorf("%w: a ban needs a reason of 1 to %d bytes of plain text", ErrInvalid, maxReasonBytes)
	}
	until := time.Now().Add(b.For).UnixMilli()
	return d.change(ctx, &stored.Act{Kind: "ban", Player: b.Player, Detail: reason, UntilUnixMs: until}, func(p *stored.Profile) {
		p.Ban = &stored.Ban{Reason: reason, UntilUnixMs: until}
	})
}

// Unban ends a player's ban, if there is one.
func (d *Desk) Unban(ctx context.Context, player string) (Player, error) {
	return d.change(ctx, &stored.Act{Kind: "unban", Player: player}, func(p *stored.Profile) { p.Ban = nil })
}

// change alters a profile, and records the act.
func (d *Desk) change(ctx context.Context, act *stored.Act, alter func(*stored.Profile)) (Player, error) {
	profile, err := d.players.Change(ctx, act.GetPlayer(), func(p *stored.Profile) {
		act.Name = p.GetName()
		alter(p)
	})
	if errors.Is(err, store.ErrNotFound) {
		return Player{}, fmt.Errorf("%w: no player has the id %q", ErrNotFound, act.GetPlayer())
	} else if err != nil {
		return Player{}, err
	}
	d.players.RefreshLeaders()
	return DescribePlayer(act.GetPlayer(), profile), d.acts.add(ctx, act)
}

// Reports returns the open reports, newest first, and the closed ones too if asked.
func (d *Desk) Reports(ctx context.Context, closedToo bool) ([]Report, error) {
	all, err := d.reports.read(ctx)
	reports := []Report{}
	for _, report := range all {
		if closedToo || !report.GetClosed() {
			reports = append(reports, describeReport(report))
		}
	}
	return reports, err
}

// CloseReport marks a report as dealt with.
func (d *Desk) CloseReport(ctx context.Context, id string) (Report, error) {
	report, err := d.reports.close(ctx, id)
	if err != nil {
		return Report{}, err
	}
	return describeReport(report), d.acts.add(ctx, &stored.Act{Kind: "close", Player: report.GetPlayer(), Name: report.GetName(), Detail: id})
}

// Acts returns what has been done about a player, or with no id about anybody, newest first.
func (d *Desk) Acts(ctx context.Context, player string) ([]Act, error) {
	all, err := d.acts.read(ctx)
	acts := []Act{}
	for _, act := range all {
		if player == "" || act.GetPlayer() == player {
			acts = append(acts, describeAct(act))
		}
	}
	return acts, err
}

// Forget is the player.CleanUp that takes a deleted player's names out of the reports and acts.
func (d *Desk) Forget(ctx context.Context, player string, _ *stored.Profile) error {
	return errors.Join(d.reports.forget(ctx, player), d.acts.forget(ctx, player))
}
