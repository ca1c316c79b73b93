package device

import (
	"cmp"
	"strings"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

var (
	errPlaying = phrase.Refuse(pb.Reason_REASON_ALREADY_PLAYING, "already_playing", "Finish or resign this game first.")
	errMode    = phrase.Refuse(pb.Reason_REASON_MALFORMED, "bad_mode", "A game is online, against a bot, or on one remote.")
	errSide    = phrase.Refuse(pb.Reason_REASON_MALFORMED, "bad_side", "A side is White, Black or unspecified.")
	errLevel   = phrase.Refuse(pb.Reason_REASON_MALFORMED, "bad_level", "There is no bot of that level.")
	errVariant = phrase.Refuse(pb.Reason_REASON_MALFORMED, "bad_variant", "This server has no variant with that id.")
	errCube    = phrase.Refuse(pb.Reason_REASON_MALFORMED, "variant_doubling", "Only Dice Chess has the doubling cube.")
	errNoBoard = phrase.Refuse(pb.Reason_REASON_ILLEGAL, "no_board", "No game is showing.")
)

// IsRequest reports whether an input is one that always gets an answer.
func IsRequest(input *pb.Input) bool {
	switch input.GetKind().(type) {
	case *pb.Input_Key, *pb.Input_Blurred, *pb.Input_Point:
		return false
	default:
		return true
	}
}

func (d *Device) request(input *pb.Input) (Effect, error) {
	switch kind := input.GetKind().(type) {
	case *pb.Input_Configure:
		return configure(kind.Configure)
	case *pb.Input_Play:
		if d.scene == nil {
			return nil, errNoBoard
		}
		return d.order(stage.Command{Verb: stage.Play, Text: kind.Play.GetAction(), Seen: stage.RevisionOf(input.GetRevision())}), nil
	}
	game := strings.Join(strings.Fields(cmp.Or(input.GetJoin().GetCode(), input.GetWatch().GetGame())), "")
	if d.committed() {
		if game != "" && (game == d.scene.Code || game == d.scene.WatchCode || game == d.game) {
			return nil, nil // it is already there
		}
		return nil, errPlaying
	}
	switch kind := input.GetKind().(type) {
	case *pb.Input_Create:
		return d.create(kind.Create)
	case *pb.Input_Join:
		return Join{Code: game}, nil
	case *pb.Input_Watch:
		return Watch{Game: game}, nil
	case *pb.Input_Review:
		if !validSide(kind.Review.GetSubject()) {
			return nil, errSide
		}
		id := kind.Review.GetGame()
		return Review{Game: id, Subject: cmp.Or(kind.Review.GetSubject(), d.finishedGame(id).GetSide())}, nil
	default:
		return nil, errUnsupported
	}
}

func validSide(side pb.Side) bool { return side >= games.Nobody && side <= games.Black }

func (d *Device) create(request *pb.Create) (Effect, error) {
	effect := Create{
		Setup: &stored.Setup{
			Mode: request.GetMode(), Position: request.GetDfen(), Doubling: request.GetDoubling(),
			Listed: request.GetListed(), HideCursor: request.GetHideCursor(),
		},
		Side: cmp.Or(request.GetSide(), d.profile.GetSettings().GetPlayAs()),
	}
	if c := request.GetTimeControl(); c != nil { // copied, so that no unknown field is stored
		effect.Setup.TimeControl = &pb.TimeControl{InitialSeconds: c.GetInitialSeconds(), IncrementSeconds: c.GetIncrementSeconds()}
	}
	effect.Setup.Variant = d.site.Variants.Find(request.GetVariant())
	switch {
	case !validSide(effect.Side):
		return nil, errSide
	case request.GetVariant() != "" && effect.Setup.Variant == nil:
		return nil, errVariant
	case request.GetVariant() != "" && request.GetDoubling():
		return nil, errCube
	}
	switch request.GetMode() {
	case pb.Mode_MODE_ONLINE, pb.Mode_MODE_HOT_SEAT:
	case pb.Mode_MODE_BOT:
		level, err := bot.ParseLevel(cmp.Or(request.GetBot(), bot.Medium.String()))
		if err != nil {
			return nil, errLevel
		}
		effect.Bot = level.String()
	default:
		return nil, errMode
	}
	return effect, nil
}

func configure(request *pb.Configure) (_ Effect, err error) {
	if !validSide(request.GetPlayAs()) {
		return nil, errSide
	}
	var name string
	if request.Name != nil {
		if name, err = names.Clean(request.GetName()); err != nil {
			return nil, err
		}
	}
	return Save{func(p *stored.Profile) {
		p.Name = cmp.Or(name, p.GetName())
		assign(&p.Settings.AutoPlay, request.AutoPlay)
		assign(&p.Settings.AutoRoll, request.AutoRoll)
		assign(&p.Settings.TurnBoard, request.TurnBoard)
		assign(&p.Settings.Program, request.Bot)
		assign(&p.Settings.PlayAs, request.PlayAs)
	}}, nil
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
