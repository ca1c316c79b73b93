package screens

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

type choice[T any] struct {
	value T
	text  text.Text
}

// setting returns a row that steps one field of the settings through its choices.
func setting[T any](c *ui.Context, key string, field func(*stored.Settings) *T, choices []choice[T]) ui.Row {
	current := *field(filled(proto.CloneOf(c.Profile.GetSettings())))
	at := max(slices.IndexFunc(choices, func(c choice[T]) bool { return same(c.value, current) }), 0)
	row := ui.Entry(key, nil)
	row.Value = choices[at].text
	row.Step = func(by int) ui.Action {
		next := choices[ui.Move(at, by, len(choices), false)].value
		return ui.Do(ui.Save{Change: func(p *stored.Profile) { *field(filled(p.Settings)) = next }})
	}
	return row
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

func toggle(c *ui.Context, key string, field func(*stored.Settings) *bool) ui.Row {
	return setting(c, key, field, []choice[bool]{{false, say("value.off")}, {true, say("value.on")}})
}

func playAsSetting(c *ui.Context, variant *stored.Variant) ui.Row {
	row := setting(c, "setting.play_as", func(s *stored.Settings) *pb.Side { return &s.PlayAs }, []choice[pb.Side]{
		{games.White, text.Side(games.White)},
		{games.Black, text.Side(games.Black)},
		{games.Nobody, say("side.random")},
	})
	if variant != nil {
		row.Detail = say("setting.play_as.detail#variant")
	}
	return row
}

func clockOption(c *ui.Context) ui.Row {
	choices := []choice[*pb.TimeControl]{{nil, say("clock.none")}}
	for _, control := range timeControls {
		choices = append(choices, choice[*pb.TimeControl]{control, controlText(control)})
	}
	return setting(c, "option.clock", func(s *stored.Settings) **pb.TimeControl { return &s.Setup.TimeControl }, choices)
}

// diceOptions are those that a variant lacks.
func diceOptions(c *ui.Context, variant *stored.Variant) []ui.Row {
	if variant != nil {
		return nil
	}
	return []ui.Row{toggle(c, "option.doubling", func(s *stored.Settings) *bool { return &s.Setup.Doubling })}
}
