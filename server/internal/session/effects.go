package session

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/profile"
	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

var (
	errGuesses = phrase.Refuse(pb.Reason_REASON_TOO_FAST, "guesses", "Too many codes were tried from here. Wait a minute.")
	errGames   = phrase.Refuse(pb.Reason_REASON_TOO_FAST, "games", "That is too many new games. Wait a minute.")
)

// perform carries out the effect of the input numbered seq.
func (s *Session) perform(effect device.Effect, seq uint32) error {
	if command, ok := effect.(*table.Command); ok {
		// Opening the menu changes the screens too, so the table must not stand witness for it.
		if command.Verb != table.Menu {
			command.Run, command.Seq = s.run, seq
		}
		command.Lag = s.own.peer.Lag()
		return s.visit.link.Do(*command)
	}
	if !s.host.cluster.StoreAnswers() {
		return phrase.ErrPaused
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	switch effect := effect.(type) {
	case device.Create:
		return s.create(ctx, effect, seq)
	case device.Join:
		return s.join(ctx, effect, seq)
	case device.Watch:
		return s.watch(ctx, effect.Game, seq)
	case device.Save:
		return s.saveHere(ctx, seq, effect.Change)
	case device.Review:
		return s.review(ctx, effect, seq)
	case device.DeleteImport:
		return s.deleteImport(ctx, effect.ID, seq)
	case device.Forget:
		return s.forget(ctx)
	default:
		panic(fmt.Sprintf("unknown effect %T", effect))
	}
}

// save changes the profile, and records the input that did so in the same write.
func (s *Session) save(ctx context.Context, seq uint32, bookmark []byte, change func(*stored.Profile)) error {
	saved, err := s.host.profiles.Update(ctx, s.id, func(p *stored.Profile) {
		change(p)
		if seq != 0 {
			p.Mark = &stored.Mark{Run: s.run, Seq: seq, Bookmark: bookmark}
		}
	})
	if err == nil {
		s.setProfile(saved)
	}
	return err
}

// saveHere is save for an input that leaves the screens as they are.
func (s *Session) saveHere(ctx context.Context, seq uint32, change func(*stored.Profile)) error {
	var bookmark []byte
	s.with(func(d *device.Device) { bookmark = d.Bookmark() })
	return s.save(ctx, seq, bookmark, change)
}

func (s *Session) reloadProfile(ctx context.Context) error {
	current, err := s.host.profiles.Get(ctx, s.id)
	if err == nil {
		s.setProfile(current)
	}
	return err
}

func (s *Session) setProfile(p *stored.Profile) {
	s.with(func(d *device.Device) { d.SetProfile(p) })
	s.dropPhones(errNotPaired, func(c *client) bool { return profile.PhoneOf(p, c.phone) == nil })
}

func (s *Session) profile() (p *stored.Profile) {
	s.with(func(d *device.Device) { p = d.Profile() })
	return p
}

func (s *Session) occupant() *stored.Occupant { return profile.Occupant(s.id, s.profile()) }

func (s *Session) plays(game table.Draft) bool {
	return game.White.GetDevice() == s.id || game.Black.GetDevice() == s.id
}

func (s *Session) create(ctx context.Context, effect device.Create, seq uint32) error {
	if !s.host.Games.Allow(s.id) {
		return errGames
	}
	own := s.occupant()
	draft := table.Draft{Setup: effect.Setup, White: own}
	switch effect.Setup.GetMode() {
	case pb.Mode_MODE_HOT_SEAT:
		draft.White, draft.Black = &stored.Occupant{Device: s.id, Name: "White"}, &stored.Occupant{Device: s.id, Name: "Black"}
		effect.Side = rules.White
	case pb.Mode_MODE_BOT:
		draft.Black = &stored.Occupant{Bot: effect.Bot, Name: strings.ToUpper(effect.Bot[:1]) + effect.Bot[1:] + " bot"}
	}
	if effect.Side == rules.Black || effect.Side == rules.Nobody && rand.N(2) == 0 {
		draft.White, draft.Black = draft.Black, draft.White
	}
	game, err := s.host.lobby.Create(ctx, draft)
	if err != nil {
		return err
	}
	if effect.Invite != "" {
		if err := s.host.profiles.Invite(ctx, effect.Invite, own.GetName(), game); err != nil {
			return err
		}
	}
	return s.enter(ctx, game, seq, nil)
}

func (s *Session) join(ctx context.Context, effect device.Join, seq uint32) (err error) {
	game := effect.Game
	if game == "" {
		if game, err = s.find(ctx, effect.Code); err != nil {
			return err
		}
	}
	err = s.enter(ctx, game, seq, &table.Command{Verb: table.Sit, Occupant: s.occupant()})
	if effect.Game != "" && (errors.Is(err, phrase.ErrNoGame) || errors.Is(err, table.ErrSeatsTaken)) {
		return errors.Join(errLapsed, s.save(ctx, 0, nil, func(p *stored.Profile) { p.Invite = nil }))
	}
	return err
}

var errLapsed = phrase.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "invitation_lapsed", "That invitation is no longer open.")

func (s *Session) watch(ctx context.Context, game string, seq uint32) (err error) {
	if !lobby.IsID(game) {
		if game, err = s.find(ctx, game); err != nil {
			return err
		}
	}
	err = s.enter(ctx, game, seq, nil)
	if errors.Is(err, phrase.ErrNoGame) && (game == s.profile().GetGame() || game == s.profile().GetReview().GetGame()) {
		return errors.Join(err, s.dropExpired(ctx, game))
	}
	return err
}

func (s *Session) dropExpired(ctx context.Context, game string) error {
	return s.save(ctx, 0, nil, func(p *stored.Profile) {
		if p.GetGame() == game {
			p.Game = ""
		} else if p.GetReview().GetGame() == game {
			p.Review = nil
		}
	})
}

func (s *Session) find(ctx context.Context, code string) (string, error) {
	if !s.host.Guesses.Allow(s.own.peer.Address()) {
		return "", errGuesses
	}
	return s.host.lobby.Find(ctx, code)
}

// enter shows a game, after giving it a command if there is one. A seq of 0
// means that no input asked for it.
func (s *Session) enter(ctx context.Context, game string, seq uint32, first *table.Command) error {
	v, err := s.approach(ctx, game)
	if err != nil {
		return err
	}
	if first != nil {
		err = v.link.Do(*first)
	}
	if err == nil {
		err = s.remember(ctx, v, seq)
	}
	if err != nil {
		v.link.Leave()
		return err
	}
	s.adopt(v, func(d *device.Device) { d.Enter(v.scene, v.focus, seq != 0, time.Now()) })
	return nil
}

// remember stores a game that the device plays in as the one to resume.
func (s *Session) remember(ctx context.Context, v *visit, seq uint32) error {
	scene := s.sceneOf(v)
	if !s.plays(scene.Draft) {
		return nil
	}
	var replaced string
	err := s.save(ctx, seq, device.BoardBookmark(v.game), func(p *stored.Profile) {
		if scene.Result == nil && scene.Setup.GetLesson() == 0 {
			replaced, p.Game = p.GetGame(), v.game
		} else if p.GetGame() == v.game {
			p.Game = ""
		}
		if p.GetInvite().GetGame() == v.game {
			p.Invite = nil
		}
	})
	if err == nil && replaced != "" && replaced != v.game {
		s.tell(ctx, replaced, table.Discard) // so that a device holds one room and one code
	}
	return err
}

// tell gives a command to a game that is not showing. Left untold, the game lapses by itself.
func (s *Session) tell(ctx context.Context, game string, verb table.Verb) {
	if v, err := s.approach(ctx, game); err == nil {
		_ = v.link.Do(table.Command{Verb: verb})
		v.link.Leave()
	}
}

// forget deletes the profile and its imports. The client reconnects, and is given a new one.
func (s *Session) forget(ctx context.Context) error {
	for _, game := range s.profile().GetImports() {
		if err := s.host.Shelf.Remove(ctx, game.GetId()); err != nil {
			return err
		}
	}
	if err := s.host.profiles.Forget(ctx, s.id); err != nil {
		return err
	}
	s.retired, s.forgotten = true, true
	return nil
}
