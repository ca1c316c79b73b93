package device

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func (d *Device) settings(*layer) page {
	return page{
		title: say("settings.title", "Settings"),
		rows: []row{
			d.toggle("setting.auto_play", "Auto-play only move", "OK presses itself when there is no choice",
				func(s *stored.Settings) *bool { return &s.AutoPlay }),
			d.toggle("setting.auto_roll", "Auto-roll", "The dice roll without waiting for OK",
				func(s *stored.Settings) *bool { return &s.AutoRoll }),
			d.toggle("setting.turn_board", "Turn board for friends", "On one remote, Black also plays from the bottom",
				func(s *stored.Settings) *bool { return &s.TurnBoard }),
			d.playAsSetting(),
			entry("setting.looks", "Colours and sound", "Also reduced motion", d.opens(looksScreen, "")),
			entry("setting.phone", "Use a phone as a remote", "Pair it by a QR code", d.opens(phoneScreen, "")),
		},
	}
}

func (d *Device) looks(*layer) page {
	return page{
		title: say("looks.title", "Colours and sound"),
		rows: []row{
			setting(d, "setting.palette", "Colours", "For the board and its marks",
				func(s *stored.Settings) *pb.Palette { return &s.Style.Palette },
				choice[pb.Palette]{pb.Palette_PALETTE_UNSPECIFIED, say("palette.standard", "Standard")},
				choice[pb.Palette]{pb.Palette_PALETTE_COLOUR_BLIND, say("palette.colour_blind", "Colour-blind")},
				choice[pb.Palette]{pb.Palette_PALETTE_HIGH_CONTRAST, say("palette.high_contrast", "High contrast")},
			),
			setting(d, "setting.sound", "Sound", "Dice, moves and results",
				func(s *stored.Settings) *bool { return &s.Style.Muted },
				choice[bool]{false, say("value.on", "On")}, choice[bool]{true, say("value.off", "Off")},
			),
			d.toggle("setting.motion", "Reduced motion", "Pieces and dice appear without moving",
				func(s *stored.Settings) *bool { return &s.Style.ReducedMotion }),
		},
	}
}

func (d *Device) playAsSetting() row {
	return setting(d, "setting.play_as", "Play as", "White rolls first",
		func(s *stored.Settings) *pb.Side { return &s.PlayAs },
		choice[pb.Side]{games.White, phrase.Side(games.White)},
		choice[pb.Side]{games.Black, phrase.Side(games.Black)},
		choice[pb.Side]{games.Nobody, say("side.random", "Random")},
	)
}

func (d *Device) doublingOption() row {
	return d.toggle("option.doubling", "Doubling cube", "Raise the points at stake before you roll",
		func(s *stored.Settings) *bool { return &s.Setup.Doubling })
}

func (d *Device) clockOption() row {
	choices := []choice[*pb.TimeControl]{{nil, say("clock.none", "None")}}
	for _, control := range timeControls {
		choices = append(choices, choice[*pb.TimeControl]{control, controlText(control)})
	}
	return setting(d, "option.clock", "Clock", "Minutes each, plus seconds for every turn",
		func(s *stored.Settings) **pb.TimeControl { return &s.Setup.TimeControl }, choices...)
}

func (d *Device) toggle(id, label, detail string, field func(*stored.Settings) *bool) row {
	return setting(d, id, label, detail, field, choice[bool]{false, say("value.off", "Off")}, choice[bool]{true, say("value.on", "On")})
}

type choice[T any] struct {
	value T
	text  *pb.Text
}

// setting returns a row that steps one field of the settings through its choices.
func setting[T any](d *Device, id, label, detail string, field func(*stored.Settings) *T, choices ...choice[T]) row {
	current := *field(filled(proto.CloneOf(d.profile.GetSettings())))
	at := max(slices.IndexFunc(choices, func(c choice[T]) bool { return same(c.value, current) }), 0)
	r := entry(id, label, detail, nil)
	r.value = choices[at].text
	r.step = func(by int) Effect {
		next := choices[move(at, by, len(choices), false)].value
		return Save{func(p *stored.Profile) { *field(filled(p.Settings)) = next }}
	}
	return r
}

func same(a, b any) bool {
	if message, ok := a.(proto.Message); ok {
		return proto.Equal(message, b.(proto.Message))
	}
	return a == b
}

// filled gives the settings their nested parts, so that any field can be pointed at.
func filled(s *stored.Settings) *stored.Settings {
	proto.Merge(s, &stored.Settings{Setup: &stored.Setup{}, Style: &pb.Style{}})
	return s
}
