package device

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	errUnsupported = text.Refuse(pb.Reason_REASON_UNSUPPORTED, "refusal.unsupported")
	errPlaying     = text.Refuse(pb.Reason_REASON_ALREADY_PLAYING, "refusal.already_playing")
	errMode        = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.bad_mode")
	errSide        = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.bad_side")
	errLevel       = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.bad_level")
	errVariant     = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.bad_variant")
	errCube        = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.variant_doubling")
	errNoBoard     = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.no_board")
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

// request turns a script's direct request into the effect that keys would have.
func request(c *ui.Context, input *pb.Input) (ui.Effect, error) {
	switch kind := input.GetKind().(type) {
	case *pb.Input_Configure:
		return configure(c, kind.Configure)
	case *pb.Input_Play:
		if c.Game == nil {
			return nil, errNoBoard
		}
		return c.Game.Order(stage.Command{Verb: stage.Play, Text: kind.Play.GetAction(), Seen: stage.RevisionOf(input.GetRevision())}), nil
	}
	game := strings.Join(strings.Fields(cmp.Or(input.GetJoin().GetCode(), input.GetWatch().GetGame())), "")
	if c.Game.Committed() {
		scene := c.Game.Scene
		if game != "" && slices.Contains([]string{scene.ID, scene.Code, scene.WatchCode, scene.Booking.Seat(c.Game.Side()).GetCode()}, game) {
			return nil, nil // it is already there
		}
		return nil, errPlaying
	}
	switch kind := input.GetKind().(type) {
	case *pb.Input_Create:
		return create(c, kind.Create)
	case *pb.Input_Join:
		return ui.Join{Code: game}, nil
	case *pb.Input_Watch:
		return ui.Watch{Game: game}, nil
	case *pb.Input_Seek:
		if kind.Seek.GetVariant() != "" && c.Site.Variants.Find(kind.Seek.GetVariant()) == nil {
			return nil, errVariant
		}
		return nil, screens.Seek(c, kind.Seek.GetTimeControl(), kind.Seek.GetVariant())
	case *pb.Input_Link:
		return ui.AskForPlayer{Code: strings.Join(strings.Fields(kind.Link.GetCode()), "")}, nil
	case *pb.Input_Review:
		if !validSide(kind.Review.GetSubject()) {
			return nil, errSide
		}
		id := kind.Review.GetGame()
		return ui.Review{Game: id, Subject: cmp.Or(kind.Review.GetSubject(), c.Finished(id).GetSide())}, nil
	default:
		return nil, errUnsupported
	}
}

func validSide(side pb.Side) bool { return side >= games.Nobody && side <= games.Black }

func create(c *ui.Context, request *pb.Create) (ui.Effect, error) {
	effect := ui.Create{
		Setup: &stored.Setup{
			Mode: request.GetMode(), Position: request.GetDfen(), Doubling: request.GetDoubling(),
			Listed: request.GetListed(), HideCursor: request.GetHideCursor(), BroadcastDelaySeconds: request.GetBroadcastDelaySeconds(),
		},
		Side: cmp.Or(request.GetSide(), c.Profile.GetSettings().GetPlayAs()),
	}
	if c := request.GetTimeControl(); c != nil { // copied, so that no unknown field is stored
		effect.Setup.TimeControl = &pb.TimeControl{InitialSeconds: c.GetInitialSeconds(), IncrementSeconds: c.GetIncrementSeconds()}
	}
	effect.Setup.Variant = c.Site.Variants.Find(request.GetVariant())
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
		effect.Bot = games.LevelIn(effect.Setup.GetVariant(), level)
	default:
		return nil, errMode
	}
	return effect, nil
}

func configure(c *ui.Context, request *pb.Configure) (ui.Effect, error) {
	if !validSide(request.GetPlayAs()) {
		return nil, errSide
	}
	name, err := requestedName(c, request)
	if err != nil {
		return nil, err
	}
	return ui.Save{Change: func(p *stored.Profile) {
		p.Name = cmp.Or(name, p.GetName())
		assign(&p.Settings.AutoPlay, request.AutoPlay)
		assign(&p.Settings.AutoRoll, request.AutoRoll)
		assign(&p.Settings.TurnBoard, request.TurnBoard)
		assign(&p.Settings.Program, request.Bot)
		assign(&p.Settings.AllowBots, request.AllowBots)
		assign(&p.Settings.PlayAs, request.PlayAs)
	}}, nil
}

// requestedName returns the new name, if there is one. A program that says it is a person cannot keep a bot's.
func requestedName(c *ui.Context, request *pb.Configure) (string, error) {
	wasProgram := c.Profile.GetSettings().GetProgram()
	program := wasProgram
	assign(&program, request.Bot)
	switch {
	case request.Name != nil && program:
		return c.Site.Names.CheckProgram(request.GetName())
	case request.Name != nil:
		return c.Site.Names.Check(request.GetName())
	case wasProgram && !program && names.IsBots(c.Profile.GetName()):
		return c.Site.Names.Check(c.Profile.GetName())
	default:
		return "", nil
	}
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
